import { Fragment } from 'preact';
import type { IntervalChart, Ladder } from '../../../server/src/protocol/panel';
import { percent } from '../list/item';
import { Change } from './metrics';

/** Every side on one scale, so that an overlap can be seen. Head is the last. */
export function Intervals({ chart }: { readonly chart: IntervalChart }) {
  return (
    <div class="intervals">
      {chart.sides.map(({ label, text, at, range }, index) => (
        <Fragment key={label}>
          <span>{label}</span>
          <span class={index === chart.sides.length - 1 ? 'scale head' : 'scale base'} aria-hidden="true">
            {range && <span class="range" style={{ left: percent(range[0]), width: percent(range[1] - range[0]) }} />}
            <span class="point" style={{ left: percent(at) }} />
          </span>
          <span class="amount">{text}</span>
        </Fragment>
      ))}
    </div>
  );
}

/** Base above head on each rung, all on one scale, so that a grown tail stands out beside the mean. */
export function LadderView({ ladder, baseLabel }: { readonly ladder: Ladder; readonly baseLabel?: string }) {
  const compared = ladder.rungs.some(({ base, head }) => base && head);
  return (
    <div class="ladder">
      {ladder.rungs.map(({ label, base, head, change, crossed }) => (
        <Fragment key={label}>
          <span>{label}</span>
          <span class="rung" aria-hidden="true">
            {base && <span class="base" style={{ width: percent(base.size) }} />}
            {head && <span class="head" style={{ width: percent(head.size) }} />}
          </span>
          <span class="amount">{[base?.text, head?.text].filter(Boolean).join(' → ')}</span>
          <Change change={change} crossed={crossed} />
        </Fragment>
      ))}
      {compared && (
        <p class="legend quiet" aria-hidden="true">
          <span class="base" /> {baseLabel} <span class="head" /> Head
        </p>
      )}
    </div>
  );
}
