import type { RowCauses, SuspectItem } from '../../../server/src/protocol/panel';
import { Prose } from '../prose';

interface Props {
  readonly found: NonNullable<RowCauses['found']>;
  /** The rank of the only suspect that is shown in full. Without it, all are. */
  readonly unfolded?: number;
  readonly onChoose: (suspect: SuspectItem) => void;
}

/** The lines that may have caused a regression, and what qualifies them. */
export function Suspects({ found: { suspects, notes }, unfolded, onChoose }: Props) {
  return (
    <>
      {suspects.length > 0 && (
        <ol class="suspects" aria-label="Suspects">
          {suspects.map((suspect) => (
            <li key={suspect.rank} value={suspect.rank}>
              <p class="suspect">
                <button type="button" class="link" onClick={() => onChoose(suspect)}>
                  {suspect.place}
                </button>
                <span class={suspect.rank === 1 ? 'strong' : undefined}>{suspect.cost}</span>
              </p>
              {(unfolded ?? suspect.rank) === suspect.rank && (
                <>
                  {suspect.code && <code title={suspect.code}>{suspect.code}</code>}
                  <p class="quiet">
                    {suspect.reason} Call path: {suspect.path}
                  </p>
                </>
              )}
            </li>
          ))}
        </ol>
      )}
      {notes.map((note) => (
        <p key={note} class={suspects.length > 0 ? 'quiet' : undefined}>
          <Prose text={note} />
        </p>
      ))}
    </>
  );
}
