import { useState } from 'preact/hooks';
import type { AnswerChoice } from '../../../server/src/protocol/panel';
import { TextField } from '../controls';
import { Prose } from '../prose';

interface Props {
  readonly answers: readonly AnswerChoice[];
  readonly onAct: (action: string, reason?: string) => void;
}

/** Titles are whole sentences that say what else an edit would hide, so they are listed and not set in buttons. */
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
      {answers.map(({ action, title, takesReason }) => (
        <button
          key={action}
          type="button"
          class="link"
          onClick={() => onAct(action, (takesReason && reason.trim()) || undefined)}
        >
          <Prose text={title} />
        </button>
      ))}
    </div>
  );
}
