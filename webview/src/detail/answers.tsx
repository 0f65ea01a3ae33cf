import { useState } from 'preact/hooks';
import type { AnswerChoice } from '../../../server/src/protocol/panel';
import { TextField } from '../controls';
import { Prose } from '../prose';

interface Props {
  readonly answers: readonly AnswerChoice[];
  readonly onAct: (action: string, reason?: string) => void;
}

/** Titles are long, and each comes with what else it would change, so they are listed and not set in buttons. */
export function Answers({ answers, onAct }: Props) {
  const [reason, setReason] = useState('');
  return (
    <div class="answers">
      {answers.some(({ takesReason }) => takesReason) && (
        <TextField
          id="reason"
          label="Reason"
          placeholder="Reason (optional, kept as a comment)"
          value={reason}
          onInput={setReason}
        />
      )}
      {answers.map(({ action, title, detail, takesReason, disabled }) => (
        <div key={action}>
          <button
            type="button"
            class="link"
            disabled={disabled}
            aria-describedby={detail && `about-${action}`}
            onClick={() => onAct(action, (takesReason && reason.trim()) || undefined)}
          >
            <Prose text={title} />
          </button>
          {detail && (
            <p id={`about-${action}`} class="quiet">
              <Prose text={detail} />
            </p>
          )}
        </div>
      ))}
    </div>
  );
}
