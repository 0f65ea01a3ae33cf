import { cellOf, cellsOf } from '../../judge/cells';
import { changeOf } from '../../judge/crossing';
import type { JudgedRow, JudgedSection } from '../../judge/model';
import { metricsFor } from '../../judge/section';
import { findMetric, resourceOf, type SectionSpec, type Unit } from '../../policy/catalogue';
import { formatExact, formatValue } from '../../policy/units';
import { COUNT_NAMES, OUTCOMES } from '../../results/comparison';
import { unitIn } from '../../results/metric-value';
import type { Table } from '../../results/model';
import { firstBase } from '../../results/pair';
import { listedRows, type Report } from '../report';

export function sectionJson(section: JudgedSection, filter: Report['rows'], figures: Figures): object {
  const { rules, paired } = section;
  const rows = inHotpathOrder(listedRows(section, filter)).map((row) => rowJson(section, row, filter, figures));
  const unlessEmpty = (keys: readonly string[]) => (keys.length > 0 ? keys : undefined);
  return {
    resource: rules.spec.resource,
    kind: kindOf(rules.spec),
    mode: paired.head?.mode,
    base_coverage: coverageOf(paired.bases.find(Boolean), section),
    head_coverage: coverageOf(paired.head, section),
    family: {
      name: rules.spec.family,
      judged: rules.judged.value,
      min_percent_change: rules.minPercentChange.value,
      metrics: section.metrics,
      counts: Object.fromEntries(OUTCOMES.map((outcome) => [COUNT_NAMES[outcome], section.counts[outcome]])),
    },
    columns: filter === 'all' ? columnsOf(section, rows) : undefined,
    rows,
    omitted_from_base: unlessEmpty(section.omittedFromBase),
    omitted_from_head: unlessEmpty(section.omittedFromHead),
  };
}

/** hotpath calls the table of a resource that has only one `main`. */
export function kindOf(spec: SectionSpec): string {
  return resourceOf(spec).sections.length === 1 ? 'main' : spec.family;
}

function coverageOf(table: Table | undefined, { rows, counts }: JudgedSection): object | undefined {
  const listsAll = rows.length === Object.values(counts).reduce((sum, count) => sum + count);
  return (
    table?.coverage ?? (table && listsAll ? { included: table.entries.length, total: table.entries.length } : undefined)
  );
}

/** By head's share, else by its count, with removed rows last. */
function inHotpathOrder(rows: readonly JudgedRow[]): JudgedRow[] {
  const weight = ({ pair }: JudgedRow) => (pair.head ? (pair.head.share ?? -1) : -2);
  const volume = ({ pair }: JudgedRow) => (pair.head?.share === undefined ? (pair.head?.count ?? 0) : 0);
  return rows.toSorted((a, b) => weight(b) - weight(a) || volume(b) - volume(a));
}

function rowJson(
  section: JudgedSection,
  { pair, outcome, rules }: JudgedRow,
  filter: Report['rows'],
  figures: Figures,
) {
  const { paired } = section;
  const { head } = pair;
  const base = firstBase(pair);
  const judgedCells = () => metricsFor(section, rules).flatMap((metric) => cellOf(paired, pair, metric, section) ?? []);
  // A row that is listed for another reason than its first baseline's cells keeps them all.
  const crossedOr = (cells: ReturnType<typeof judgedCells>) =>
    cells.some(({ crossed }) => crossed) ? cells.filter(({ crossed }) => crossed) : cells;
  const cells = (filter === 'all' ? cellsOf(paired, pair, section) : crossedOr(judgedCells())).map((cell) => ({
    column: cell.metric,
    unit: cell.unit,
    base: figures.value(cell.base, cell.unit),
    head: figures.value(cell.head, cell.unit),
    change_percent: figures.change(cell.change),
    crossed: cell.crossed,
    interval_percent: cell.rounds?.interval.map(figures.change),
  }));
  const context = (figure: 'count' | 'share', column: string, unit: 'calls' | 'percent', role: string) => {
    const [before, after] = [base?.[figure], head?.[figure]];
    if (before === undefined && after === undefined) return [];
    const change = before === undefined || after === undefined ? undefined : changeOf(before, after);
    return [
      {
        column,
        unit,
        base: figures.value(before, unit),
        head: figures.value(after, unit),
        change_percent: figures.change(change),
        role,
      },
    ];
  };
  const unreadable = [...new Set([...(base?.unreadable ?? []), ...(head?.unreadable ?? [])])];
  return {
    key: pair.key,
    name: pair.key,
    location: head?.location ?? base?.location,
    presence: head ? (base ? 'both' : 'added') : 'removed',
    outcome,
    override: rules.override && {
      match: rules.override.match.value,
      judged: rules.judged.value,
      min_percent_change: rules.minPercentChange.value,
    },
    cells: [
      ...context('count', rules.resource.spec.countKey, 'calls', 'volume'),
      ...cells,
      ...context('share', 'percent_total', 'percent', 'floor'),
    ],
    unreadable: unreadable.length > 0 ? unreadable : undefined,
  };
}

function columnsOf({ rules, paired }: JudgedSection, rows: readonly ReturnType<typeof rowJson>[]): object[] {
  const cells = new Map(rows.flatMap((row) => row.cells.map((cell) => [cell.column, cell])));
  return [...cells.values()].map((cell) => {
    const metric = findMetric(rules.spec, cell.column);
    return {
      key: cell.column,
      label: cell.column,
      unit: metric ? unitIn(metric, paired.head) : cell.unit,
      worse: metric?.worse,
      role: 'role' in cell ? cell.role : undefined,
    };
  });
}

/** How a saved comparison writes its numbers. An absent one is null, never a stand-in zero. */
export interface Figures {
  value(value: number | undefined, unit: Unit): string | null;
  change(percent: number | undefined): number | null;
}

export function figuresFor(precise: boolean): Figures {
  return {
    // hotpath writes rates without their `/s`.
    value: (value, unit) =>
      value === undefined ? null : (precise ? formatExact : formatValue)(value, unit).replace(/\/s$/, ''),
    change: (percent) => (percent === undefined ? null : precise ? percent : Number(percent.toFixed(2))),
  };
}
