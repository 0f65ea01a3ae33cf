import { cellsOf, judgedCells } from '../../judge/cells';
import { changeOf } from '../../judge/crossing';
import type { Cell, JudgedRow, JudgedSection } from '../../judge/model';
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

function rowJson(section: JudgedSection, row: JudgedRow, filter: Report['rows'], figures: Figures) {
  const { pair, outcome, rules } = row;
  const { head } = pair;
  const base = firstBase(pair);
  const cells = filter === 'all' ? cellsOf(section.paired, pair, section) : crossedOrAll(judgedCells(section, row));
  const volume = { column: rules.resource.spec.countKey, unit: 'calls', role: 'volume' } as const;
  const isReadable = !base?.unreadable?.length && !head?.unreadable?.length;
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
      contextJson(volume, base?.count, head?.count, figures),
      ...cells.map((cell) => cellJson(cell, figures)),
      contextJson(SHARE, base?.share, head?.share, figures),
    ].filter((cell) => cell !== undefined),
    unreadable: isReadable ? undefined : [...new Set([...(base?.unreadable ?? []), ...(head?.unreadable ?? [])])],
  };
}

/** A row that is listed for another reason than its first baseline's cells keeps them all. */
function crossedOrAll(cells: readonly Cell[]): readonly Cell[] {
  const crossed = cells.filter((cell) => cell.crossed);
  return crossed.length > 0 ? crossed : cells;
}

function cellJson({ metric, unit, base, head, change, crossed, rounds }: Cell, figures: Figures) {
  return {
    column: metric,
    unit,
    base: figures.value(base, unit),
    head: figures.value(head, unit),
    change_percent: figures.change(change),
    crossed,
    interval_percent: rounds?.interval.map(figures.change),
  };
}

/** A column that is shown beside the metrics, and never judged. */
interface Context {
  readonly column: string;
  readonly unit: Unit;
  readonly role: 'volume' | 'floor';
}

const SHARE: Context = { column: 'percent_total', unit: 'percent', role: 'floor' };

function contextJson(
  { column, unit, role }: Context,
  base: number | undefined,
  head: number | undefined,
  figures: Figures,
) {
  if (base === undefined && head === undefined) return undefined;
  const change = base === undefined || head === undefined ? undefined : changeOf(base, head);
  return {
    column,
    unit,
    base: figures.value(base, unit),
    head: figures.value(head, unit),
    change_percent: figures.change(change),
    role,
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
    value(value, unit) {
      const text = value === undefined ? null : (precise ? formatExact : formatValue)(value, unit);
      return text?.endsWith('/s') ? text.slice(0, -2) : text;
    },
    change: (percent) => (percent === undefined ? null : precise ? percent : Number(percent.toFixed(2))),
  };
}
