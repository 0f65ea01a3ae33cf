import type { Alert } from '../../../server/src/protocol/panel';
import { StepButton } from '../controls';
import { Icon } from '../icon';
import { Prose } from '../prose';

/** Whatever qualifies the verdict. It is never folded away. */
export function Alerts({ alerts }: { readonly alerts: readonly Alert[] }) {
  return (
    <>
      {alerts.map(({ tone, title, lines, step }) => (
        <div key={title} class={`alert tone-${tone}`}>
          <Icon shape={tone} tone={tone} />
          <div>
            <p class={lines.length > 0 ? 'strong' : undefined}>
              <Prose text={title} />
            </p>
            {lines.map((line, index) => (
              <p key={index}>
                <Prose text={line} />
              </p>
            ))}
          </div>
          {step && <StepButton {...step} />}
        </div>
      ))}
    </>
  );
}
