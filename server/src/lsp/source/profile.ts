import { counted } from '../../common/wording';
import { cellOf } from '../../judge/cells';
import { findSection, resourceOf } from '../../policy/catalogue';
import { formatValue } from '../../policy/units';
import type { Measurement } from '../standing';

/** What an entry costs, for when nothing is compared: `2000 calls · timing avg 1.50 µs (12.3%)`. */
export function profileOf(measurements: readonly Measurement[]): string {
  let count: string | undefined;
  const costs = measurements.flatMap(({ paired, pair }) => {
    const spec = findSection(paired.id);
    if (!spec || !pair.head) return [];
    const { countKey } = resourceOf(spec);
    if (pair.head.count !== undefined)
      count ??= countKey === 'calls' ? counted(pair.head.count, 'call') : `${countKey} ${pair.head.count}`;
    const names = ['avg', ...spec.defaults.metrics, ...Object.keys(pair.head.metrics)];
    const cell = names.map((name) => cellOf(paired, pair, name)).find((each) => each?.head !== undefined);
    if (cell?.head === undefined) return [];
    const share = pair.head.share === undefined ? '' : ` (${pair.head.share}%)`;
    return [`${spec.family} ${cell.metric} ${formatValue(cell.head, cell.unit)}${share}`];
  });
  return [...(count ? [count] : []), ...costs].join(' · ');
}
