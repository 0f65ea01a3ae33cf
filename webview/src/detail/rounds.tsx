import type { RoundsChart } from '../../../server/src/protocol/panel';
import { percent } from '../list/item';

/** Numbers under more rounds than this would run into each other. */
const MOST_NUMBERS = 10;

/** Each round joins its baseline to its head, so a steady gap shows through the machine's drift. */
export function RoundsView({ chart: { axis, rounds, change } }: { readonly chart: RoundsChart }) {
  const step = Math.ceil(rounds.length / MOST_NUMBERS);
  const [from, to] = change.range;
  return (
    <div class="rounds">
      <div class="axis quiet" aria-hidden="true">
        <span>{axis[1]}</span>
        <span>{axis[0]}</span>
      </div>
      <ol aria-label="Rounds">
        {rounds.map(({ base, head, text }, index) => (
          <li key={text} title={text} aria-label={text} data-number={(index + 1) % step === 0 ? index + 1 : undefined}>
            <span
              class="gap"
              style={{ bottom: percent(Math.min(base, head)), height: percent(Math.abs(head - base)) }}
            />
            <span class="dot base" style={{ bottom: percent(base) }} />
            <span class="dot head" style={{ bottom: percent(head) }} />
          </li>
        ))}
      </ol>
      <p class="legend quiet" aria-hidden="true">
        <span class="dot base" /> Baseline <span class="dot head" /> Head
      </p>
      <span>Change</span>
      <span>{change.text}</span>
      <div class="scale head" aria-hidden="true">
        <span class="tick" style={{ left: percent(change.none) }} data-label="0" />
        <span class="tick limit" style={{ left: percent(change.threshold.at) }} data-label={change.threshold.text} />
        <span class="range" style={{ left: percent(from), width: percent(to - from) }} />
        <span class="point" style={{ left: percent(change.at) }} />
      </div>
    </div>
  );
}
