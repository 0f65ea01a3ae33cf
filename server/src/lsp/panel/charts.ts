import { cellOf } from '../../judge/cells';
import type { Cell } from '../../judge/model';
import { type Direction, findMetric, resourceOf, splitPercentile } from '../../policy/catalogue';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { IntervalChart, Ladder, MetricRow } from '../../protocol/panel';
import { sideLabels } from './conditions';
import { ABSENT, type EntryRow } from './rows';

/** Every metric of an entry on every side, then its count and share. */
export function metricRows({ spec, pair }: EntryRow, cells: readonly Cell[]): MetricRow[] {
  const context = [
    [resourceOf(spec).countKey, 'count', 'count'],
    ['share', 'share', 'percent'],
  ] as const;
  const entries = [...pair.bases, pair.head];
  return [
    ...cells.map((cell) => ({
      metric: cell.metric,
      values: valuesOf(cell),
      judged: cell.judged,
      ...changeShown(cell),
    })),
    ...context.flatMap(([metric, field, unit]) => {
      const figures = entries.map((entry) => entry?.[field]);
      if (figures.every((figure) => figure === undefined)) return [];
      const values = figures.map((figure) => (figure === undefined ? ABSENT : formatValue(figure, unit)));
      return [{ metric, values, change: '', judged: false }];
    }),
  ];
}

export function changeShown({ change, crossed, worse }: Cell): Pick<MetricRow, 'change' | 'crossed'> {
  return {
    change: change === undefined ? '' : formatChange(change),
    crossed: crossed && (crossed === worse ? 'worse' : 'better'),
  };
}

function valuesOf({ bases, base, head, unit, crossed }: Cell): string[] {
  if (crossed && bases.length === 1 && base !== undefined && head !== undefined) return formatApart(base, head, unit);
  return [...bases, head].map((value) => (value === undefined ? ABSENT : formatValue(value, unit)));
}

/** The judged metrics that have bounds, else the first that has: the others repeat it. */
export function intervalCharts(cells: readonly Cell[]): IntervalChart[] {
  const bounded = cells.filter((cell) => cell.headBounds || cell.baseBounds.some(Boolean));
  const judged = bounded.filter((cell) => cell.judged);
  return (judged.length > 0 ? judged : bounded.slice(0, 1)).map(intervalChart);
}

function intervalChart({ metric, unit, bases, head, baseBounds, headBounds }: Cell): IntervalChart {
  const values = [...bases, head];
  const bounds = [...baseBounds, headBounds];
  const figures = [...values, ...bounds.flat()].filter((figure) => figure !== undefined);
  const low = Math.min(...figures);
  const span = Math.max(...figures) - low;
  const place = (value: number) => (span > 0 ? (value - low) / span : 0.5);
  const sides = sideLabels(bases.length).flatMap((label, side) => {
    const value = values[side];
    const range = bounds[side];
    if (value === undefined) return [];
    const text = range ? range.map((end) => formatValue(end, unit)).join(' to ') : 'no bounds';
    return [{ label, text, at: place(value), range: range && ([place(range[0]), place(range[1])] as const) }];
  });
  return { metric, sides };
}

/** The tail is at the worse end. With few samples, the rungs between it and the median would only repeat it. */
function usualPercentiles(worse: Direction | undefined, samples = Number.POSITIVE_INFINITY): number[] {
  const rungs = samples < 20 ? [50, 99] : [50, 90, 95, 99];
  return worse === 'down' ? rungs.map((percentile) => 100 - percentile) : rungs;
}

/** A ladder for each kind of percentile that has two rungs or more, with the mean on top. */
export function laddersOf({ spec, paired, pair, judged }: EntryRow, cells: readonly Cell[]): Ladder[] {
  const rungs = new Map<string, Set<number>>();
  const add = (prefix: string, percentile: number) =>
    rungs.set(prefix, (rungs.get(prefix) ?? new Set()).add(percentile));
  for (const { metric } of cells) {
    const split = splitPercentile(metric);
    if (split) add(split.prefix, split.percentile);
  }
  // A scenario has a distribution for each of its signals, and only the judged ones are worth the room.
  const wanted = (prefix: string) =>
    prefix === '' || cells.some((cell) => cell.judged && `${cell.metric}_`.startsWith(prefix));
  for (const prefix of Object.keys(pair.head?.distributions ?? {}).filter(wanted)) {
    const worse = findMetric(spec, `${prefix}p50`)?.worse;
    for (const percentile of usualPercentiles(worse, pair.head?.count)) add(prefix, percentile);
  }

  const cell = (name: string) => cellOf(paired, pair, name, judged?.section) ?? [];
  return [...rungs].flatMap(([prefix, percentiles]) => {
    const steps = [...percentiles].sort((a, b) => a - b).flatMap((percentile) => cell(`${prefix}p${percentile}`));
    return steps.length < 2 ? [] : [ladder(prefix, [cell(`${prefix}avg`), steps].flat())];
  });
}

function ladder(prefix: string, cells: readonly Cell[]): Ladder {
  const top = Math.max(...cells.flatMap(({ base = 0, head = 0 }) => [base, head])) || 1;
  return {
    title: prefix ? `Percentiles of ${prefix.slice(0, -1)}` : 'Percentiles',
    rungs: cells.map((cell) => {
      const bar = (value?: number) =>
        value === undefined ? undefined : { text: formatValue(value, cell.unit), size: value / top };
      return {
        metric: cell.metric,
        label: cell.metric.slice(prefix.length),
        base: bar(cell.base),
        head: bar(cell.head),
        ...changeShown(cell),
      };
    }),
  };
}
