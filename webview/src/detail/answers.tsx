import { useState } from 'preact/hooks';
import type { AnswerChoice } from '../../../server/src/protocol/panel';
import { Disclosure, singleClick, TextField } from '../controls';
import { Prose } from '../prose';

interface Props {
  /** The title of the action that explains a regression. It goes with the regression, so it is held in place too. */
  readonly explain?: string;
  readonly answers: readonly AnswerChoice[];
  readonly onAct: (action: string, reason?: string) => void;
}

const EXPLAIN = 'explain';

/** The most usual answer is always in view. The rest would push the evidence off the screen, so they unfold. */
export function Answers({ explain, answers: edits, onAct }: Props) {
  const current = explain
    ? [{ action: EXPLAIN, title: explain, takesReason: false, disabled: false }, ...edits]
    : edits;
  const [reason, setReason] = useState('');
  const [open, setOpen] = useState(false);
  // An edit changes what is on offer. Until the pointer leaves, the old offer stays under it, disabled.
  const [clicked, setClicked] = useState<Props['answers']>();
  const outdated = clicked !== undefined && titlesOf(clicked) !== titlesOf(current);
  const answers = outdated ? clicked.map((answer) => ({ ...answer, disabled: true })) : current;
  if (answers.length === 0) return null;

  const buttons = answers.map((answer) => (
    <Answer
      key={answer.action}
      answer={answer}
      onClick={singleClick(({ detail: clicks }) => {
        if (clicks > 0) setClicked(current);
        onAct(answer.action, (open && answer.takesReason && reason.trim()) || undefined);
      })}
    />
  ));
  const inView = answers[0]?.action === EXPLAIN ? 2 : 1;
  const [usual, others] = [buttons.slice(0, inView), buttons.slice(inView)];
  const takesReason = answers.some((answer) => answer.takesReason);
  return (
    <div class="answers" onPointerLeave={() => setClicked(undefined)}>
      {usual}
      {(takesReason || others.length > 0) && (
        <Disclosure open={open} onToggle={() => setOpen(!open)}>
          {takesReason ? 'More actions, or give a reason' : 'More actions'}
        </Disclosure>
      )}
      {open && takesReason && (
        <TextField
          id="reason"
          label="Reason"
          placeholder="Reason for ignoring (optional, kept as a comment)"
          value={reason}
          onInput={setReason}
        />
      )}
      {open && others}
    </div>
  );
}

function titlesOf(answers: Props['answers']): string {
  return answers.map(({ title }) => title).join('\n');
}

/** A title is a sentence, too long for a push button. */
function Answer({ answer, onClick }: { readonly answer: AnswerChoice; readonly onClick: (event: MouseEvent) => void }) {
  const { action, title, detail, disabled } = answer;
  return (
    <div>
      <button
        type="button"
        class="link"
        disabled={disabled}
        aria-describedby={detail && `about-${action}`}
        onClick={onClick}
      >
        <Prose text={title} />
      </button>
      {detail && (
        <p id={`about-${action}`} class="quiet">
          <Prose text={detail} />
        </p>
      )}
    </div>
  );
}
