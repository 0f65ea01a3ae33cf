import { isBlockingBudget } from '../../judge/budgets';
import { cellOf, cellsOf } from '../../judge/cells';
import { isBlockingRow } from '../../judge/findings';
import type { BudgetCheck, Cell, JudgedRow, JudgedSection, Judgement } from '../../judge/model';
import type { SectionSpec } from '../../policy/catalogue';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { Bar, RowStatus, RowSummary } from '../../protocol/panel';
import { boundWords, checkedName, describeCount } from '../../render/describe';
import { escapeControls } from '../../render/escape';
import type { Pair, PairedSection } from '../../results/comparison';
import { STATUS_STYLES, toneOf } from './statuses';

/** What a row of the list stands for. */
export type Row = EntryRow | { readonly kind: 'budget'; readonly check: BudgetCheck };

export interface EntryRow {
  readonly kind: 'entry';
  readonly spec: SectionSpec;
  readonly paired: PairedSection;
  readonly pair: Pair;
  /** Absent when the section was measured but not compared. */
  readonly judged?: { readonly section: JudgedSection; readonly row: JudgedRow };
}

export const ABSENT = '–';

export function summaryOf(judgement: Judgement, row: Row): RowSummary {
  const canFail = judgement.check === 'failure';
  if (row.kind === 'budget') return budgetSummary(row.check, canFail);
  return row.judged ? comparedSummary(row, row.judged, canFail) : measuredSummary(row);
}

export function checkStatus(check: BudgetCheck): RowStatus {
  return check.broken ? 'broken' : 'holds';
}

export function checkName(check: BudgetCheck): string {
  return check.entity?.key ?? check.pattern;
}

/** The figure that stands for an entry's cost: the section's first built-in metric, else any that it has. */
function costOf({ spec, paired, pair, judged }: EntryRow): Cell | undefined {
  for (const name of judged?.section.metrics ?? spec.defaults.metrics) {
    const cell = cellOf(paired, pair, name);
    if (cell) return cell;
  }
  return cellsOf(paired, pair)[0];
}

function comparedSummary(entry: EntryRow, judged: NonNullable<EntryRow['judged']>, canFail: boolean): RowSummary {
  const { outcome, metric, change, rules } = judged.row;
  const cell = metric === undefined ? costOf(entry) : cellOf(entry.paired, entry.pair, metric, judged.section);
  const [base, head] = sidesText(cell, STATUS_STYLES[outcome].notable);
  return {
    status: outcome,
    label: STATUS_STYLES[outcome].label,
    tone: rules.judged.value ? toneOf(outcome, canFail && isBlockingRow(judged.row)) : 'quiet',
    name: escapeControls(entry.pair.key),
    metric: cell?.metric ?? '',
    values: [base, '→', head],
    figure: change === undefined ? '' : formatChange(change),
    bar: change === undefined ? undefined : changeBar(change, rules.minPercentChange.value),
  };
}

/** The sides of a finding must not look equal. For any other row, more digits would be noise. */
function sidesText(cell: Cell | undefined, apart = false): [base: string, head: string] {
  if (apart && cell?.base !== undefined && cell.head !== undefined) return formatApart(cell.base, cell.head, cell.unit);
  const text = (value?: number) => (cell && value !== undefined ? formatValue(value, cell.unit) : ABSENT);
  return [text(cell?.base), text(cell?.head)];
}

function measuredSummary(entry: EntryRow): RowSummary {
  const { count, share } = entry.pair.head ?? {};
  const cost = costOf(entry);
  const [base, head] = sidesText(cost);
  const tally = count === undefined ? '' : describeCount(entry.spec, count);
  const change = cost?.change;
  return {
    status: 'measured',
    label: STATUS_STYLES.measured.label,
    tone: toneOf('measured', false),
    name: escapeControls(entry.pair.key),
    metric: cost?.metric ?? '',
    ...(change === undefined
      ? {
          values: [head, tally && '·', tally],
          figure: share === undefined ? '' : formatValue(share, 'percent'),
          bar: share === undefined ? undefined : shareBar(share),
        }
      : { values: [base, '→', head], figure: formatChange(change), bar: changeBar(change, 0) }),
  };
}

function budgetSummary(check: BudgetCheck, canFail: boolean): RowSummary {
  const { rule } = check;
  const status = checkStatus(check);
  const [actual, limit] = formatApart(check.actual, check.limit, check.unit);

  // A broken sanity rule is a problem, which fails a gate.
  const failsCheck = canFail && (check.sanity === true || isBlockingBudget(check));
  return {
    status,
    label: check.broken && rule?.sanity ? 'Invalid run' : STATUS_STYLES[status].label,
    tone: toneOf(status, failsCheck),
    name: escapeControls(checkName(check)),
    metric: `${check.sanity ? 'sanity: ' : ''}${checkedName(check)}`,
    values: [actual, `· ${boundWords(check)}`, limit],
    figure: check.limit > 0 ? marginText(check) : '',
    bar: budgetBar(shareOfBudget(check)),
  };
}

/** Only a value that is at its limit reads as 0%. */
function marginText({ actual, limit, bound, broken }: BudgetCheck): string {
  const percent = Math.abs((actual - limit) / limit) * 100;
  const rounded = percent < 1 ? Math.ceil(percent * 10) / 10 : Math.round(percent);
  return `${rounded}% ${broken ? (bound === 'max' ? 'over' : 'under') : 'spare'}`;
}

/** Each half of the track spans this many thresholds, so the marks line up down a list. */
const THRESHOLDS_PER_HALF = 4;
const LIMIT_AT = 0.75;

/** A rise goes right of the middle and a drop left, with the threshold marked on both sides. */
function changeBar(change: number, threshold: number): Bar {
  const reach = threshold > 0 ? threshold * THRESHOLDS_PER_HALF : 100;
  const place = (percent: number) => 0.5 + percent / reach / 2;
  return { ...fill(0.5, place(change)), marks: threshold > 0 ? [place(-threshold), place(threshold)] : [0.5] };
}

/** Above 1, the limit is passed, be it a maximum or a minimum. */
export function shareOfBudget({ actual, limit, bound }: Pick<BudgetCheck, 'actual' | 'limit' | 'bound'>): number {
  const [used, allowed] = bound === 'max' ? [actual, limit] : [limit, actual];
  if (allowed > 0) return Math.max(0, used / allowed);
  return used > allowed ? Number.POSITIVE_INFINITY : 0;
}

function budgetBar(share: number): Bar {
  return { ...fill(0, share * LIMIT_AT), marks: [LIMIT_AT] };
}

function shareBar(share: number): Bar {
  return { ...fill(0, share / 100), marks: [] };
}

function fill(from: number, to: number): Omit<Bar, 'marks'> {
  return { from, to: Math.max(0, Math.min(1, to)), clipped: to < 0 || to > 1 };
}
