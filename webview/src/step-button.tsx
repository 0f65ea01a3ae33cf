import type { Choice, Step } from '../../server/src/protocol/panel';
import { Button } from './controls';
import { send } from './host';

export function StepButton({ id, label, primary }: Choice<Step> & { readonly primary?: boolean }) {
  return (
    <Button primary={primary} onClick={() => send({ type: 'step', step: id })}>
      {label}
    </Button>
  );
}
