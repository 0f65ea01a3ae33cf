import type { Alert } from '../../../server/src/protocol/panel';
import { StepButton } from '../controls';
import { Icon } from '../icon';
import { LinkText, Prose } from '../prose';

interface Props {
  readonly alerts: readonly Alert[];
  readonly onAct?: (action: string) => void;
}

/** Whatever qualifies the verdict. It is never folded away. */
export function Alerts({ alerts, onAct }: Props) {
  return (
    <>
      {alerts.map(({ tone, title, lines, link, step }) => (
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
            {link && onAct && (
              <p>
                <LinkText link={link} onAct={onAct} />
              </p>
            )}
          </div>
          {step && <StepButton {...step} />}
        </div>
      ))}
    </>
  );
}
