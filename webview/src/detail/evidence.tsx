import { Fragment } from 'preact';
import type { Detail, IntervalChart, Ladder, MetricRow } from '../../../server/src/protocol/panel';
import { Icon } from '../icon';
import { percent } from '../list/item';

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

export function Metrics({ detail }: { readonly detail: Detail }) {
  const compared = detail.metrics.some(({ change }) => change !== '');
  // A ladder gives the first baseline and head, so with no other side its rungs need not stand here too.
  const rungs = detail.sides.length > 2 ? [] : detail.ladders.flatMap((ladder) => ladder.rungs);
  const rows = detail.metrics.filter(({ metric, judged }) => judged || !rungs.some((rung) => rung.metric === metric));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: Many sides scroll in a narrow panel, so the keyboard must reach it.
    <section class="scrolls" aria-label="Every metric" tabIndex={0}>
      <table class="metrics" aria-label="Metrics">
        <thead>
          <tr>
            <th scope="col">Metric</th>
            {detail.sides.map((side) => (
              <th key={side} scope="col">
                {side}
              </th>
            ))}
            {compared && <th scope="col">{detail.sides.length > 2 ? `Change from ${detail.sides[0]}` : 'Change'}</th>}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.metric}>
              <th scope="row">
                {row.metric} {row.judged && <span class="quiet">judged</span>}
              </th>
              {row.values.map((value, index) => (
                <td key={index}>{value}</td>
              ))}
              {compared && (
                <td>
                  <Change change={row.change} crossed={row.crossed} />
                </td>
              )}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}

function Change({ change, crossed }: Pick<MetricRow, 'change' | 'crossed'>) {
  if (!crossed) return <span class="change">{change}</span>;
  const worse = crossed === 'worse';
  return (
    <span class="change strong" title={`Past the threshold, for the ${crossed}`}>
      <Icon shape={worse ? 'regression' : 'improvement'} tone={worse ? 'error' : 'good'} />
      {change}
      <span class="spoken"> (past the threshold, for the {crossed})</span>
    </span>
  );
}
