import type { Step } from '../../server/src/protocol/panel';
import { Button } from './controls';
import { send } from './host';

const LABELS: Record<Step, string> = {
  openResults: 'Open Results…',
  fetchComparison: 'Fetch Comparison from CI…',
  createPolicy: 'Create Policy',
};

export function StepButton({ step, primary }: { readonly step: Step; readonly primary?: boolean }) {
  return (
    <Button primary={primary} onClick={() => send({ type: 'step', step })}>
      {LABELS[step]}
    </Button>
  );
}
