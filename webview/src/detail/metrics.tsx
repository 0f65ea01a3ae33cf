import type { Detail, MetricRow } from '../../../server/src/protocol/panel';
import { Icon } from '../icon';

export function Metrics({ detail }: { readonly detail: Detail }) {
  const compared = detail.metrics.some(({ change }) => change !== '');
  // A ladder gives the first baseline and head, so with no other side its rungs need not stand here too.
  const rungs = detail.sides.length > 2 ? [] : detail.ladders.flatMap((ladder) => ladder.rungs);
  const rows = detail.metrics.filter(({ metric, judged }) => judged || !rungs.some((rung) => rung.metric === metric));
  return (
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
  );
}

export function Change({ change, crossed }: Pick<MetricRow, 'change' | 'crossed'>) {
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
