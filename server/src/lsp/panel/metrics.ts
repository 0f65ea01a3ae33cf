import type { Cell } from '../../judge/model';
import { resourceOf } from '../../policy/catalogue';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { MetricRow } from '../../protocol/panel';
import { ABSENT, type EntryRow } from './rows';

/** Every metric of an entry on every side, then its count and share. */
export function metricRows({ spec, pair }: EntryRow, cells: readonly Cell[]): MetricRow[] {
  const context = [
    [resourceOf(spec).countKey, 'count', 'count'],
    ['share', 'share', 'percent'],
  ] as const;
  const entries = [...pair.bases, pair.head];
  return [
    ...cells.map((cell) => ({ metric: cell.metric, values: valuesOf(cell), judged: cell.judged, ...movementOf(cell) })),
    ...context.flatMap(([metric, field, unit]) => {
      const figures = entries.map((entry) => entry?.[field]);
      if (figures.every((figure) => figure === undefined)) return [];
      const values = figures.map((figure) => (figure === undefined ? ABSENT : formatValue(figure, unit)));
      return [{ metric, values, change: '', judged: false }];
    }),
  ];
}

export function movementOf({ change, crossed, worse }: Cell): Pick<MetricRow, 'change' | 'crossed'> {
  return {
    change: change === undefined ? '' : formatChange(change),
    crossed: crossed && (crossed === worse ? 'worse' : 'better'),
  };
}

function valuesOf({ bases, base, head, unit, crossed }: Cell): string[] {
  if (crossed && bases.length === 1 && base !== undefined && head !== undefined) return formatApart(base, head, unit);
  return [...bases, head].map((value) => (value === undefined ? ABSENT : formatValue(value, unit)));
}
