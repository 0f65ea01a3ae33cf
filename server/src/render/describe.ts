import { counted } from '../common/wording';
import { judgedCells } from '../judge/cells';
import { reaches } from '../judge/crossing';
import type { Finding } from '../judge/findings';
import type { BudgetCheck, Cell, JudgedRow, JudgedSection } from '../judge/model';
import { findResource, resourceOf, type SectionSpec } from '../policy/catalogue';
import { formatApart, formatChange, formatExact, formatValue } from '../policy/units';
import type { Outcome, OutcomeCounts } from '../results/comparison';
import { firstBase } from '../results/pair';

export const OUTCOME_NAMES: Readonly<Record<Outcome, string>> = {
  regression: 'regression',
  inconclusive: 'inconclusive',
  improvement: 'improvement',
  added: 'added',
  removed: 'removed',
  below_floor: 'below the floor',
  too_few_calls: 'too few calls',
  ignored: 'ignored',
  unchanged: 'unchanged',
};

/** The order in which outcomes deserve attention. */
export const BY_SEVERITY = Object.keys(OUTCOME_NAMES) as readonly Outcome[];

/** `2 regressions, 1 improvement, 14 below the floor`. */
export function describeCounts(counts: OutcomeCounts): string {
  const parts = BY_SEVERITY.filter((outcome) => counts[outcome] > 0).map((outcome) => {
    if (outcome === 'regression' || outcome === 'improvement') return counted(counts[outcome], outcome);
    return `${counts[outcome]} ${outcome === 'too_few_calls' ? 'with ' : ''}${OUTCOME_NAMES[outcome]}`;
  });
  return parts.join(', ') || 'no entries';
}

/** The cell that decided a row's outcome, then any other that crossed its threshold. */
export function decidingCells(section: JudgedSection, row: JudgedRow): Cell[] {
  const cells = judgedCells(section, row);
  const deciding = cells.find(({ metric }) => metric === row.metric) ?? cells[0];
  return deciding ? [deciding, ...cells.filter((cell) => cell !== deciding && cell.crossed)] : [];
}

/** Baseline and head as text, with `-` for a side that has no value. */
export function cellValues({ base, head, unit }: Cell, precise = false): [base: string, head: string] {
  if (!precise && base !== undefined && head !== undefined) return formatApart(base, head, unit);
  const format = (value?: number) => (value === undefined ? '-' : (precise ? formatExact : formatValue)(value, unit));
  return [format(base), format(head)];
}

/** `avg 1.0 KB → 2.0 KB (+100%)`, or one value where there is one side. */
export function describeCell(cell: Cell): string {
  const [base, head] = cellValues(cell);
  if (cell.change === undefined) return `${cell.metric} ${cell.head === undefined ? base : head}`;
  return `${cell.metric} ${base} → ${head} (${formatChange(cell.change)})`;
}

/** `2000 calls`, or the count under the name that its resource gives it. */
export function describeCount(section: SectionSpec, count: number): string {
  const { countKey } = resourceOf(section);
  return countKey === 'calls' ? counted(count, 'call') : `${countKey} ${count}`;
}

/** `calls 100 → 200`, where a total crossed and the count moved too, which may be all that happened. */
export function describeCalls(
  { rules }: JudgedSection,
  { pair }: JudgedRow,
  cells: readonly Cell[],
): string | undefined {
  const [before, after] = [firstBase(pair)?.count, pair.head?.count];
  if (before === undefined || after === undefined || before === after) return undefined;
  const totalCrossed = cells.some(({ metric, crossed }) => metric === 'total' && crossed);
  return totalCrossed ? `${rules.resource.spec.countKey} ${before} → ${after}` : undefined;
}

/** One sentence with the entry, its section, the metrics, both values, the change and the threshold. */
function describeRow(section: JudgedSection, row: JudgedRow): string {
  const { spec, minPercentChange, judged } = row.rules;
  const verbs: Partial<Record<Outcome, string>> = {
    regression: 'regressed',
    improvement: 'improved',
    too_few_calls: 'has too few calls',
  };
  const verb = verbs[row.outcome] ?? `is ${OUTCOME_NAMES[row.outcome]}`;
  const shown = decidingCells(section, row);
  const cells = [...shown.map(describeCell), describeCalls(section, row, shown)].filter(Boolean).join(', ');
  const later = crossedLaterBaseline(row) ? ', crossed against a later baseline' : '';
  const threshold = row.change === undefined ? '' : `; threshold ${minPercentChange.value}%${later}`;
  return `\`${row.pair.key}\` ${verb} in ${spec.id}${judged.value ? '' : ' (not judged)'}${cells && `: ${cells}`}${threshold}.`;
}

/** The figures shown are against the first baseline, which need not be the one that it regressed against. */
export function crossedLaterBaseline({ rules, outcome, pair, change = 0 }: JudgedRow): boolean {
  return outcome === 'regression' && pair.bases.length > 1 && !reaches(Math.abs(change), rules.minPercentChange.value);
}

/** What a check bounds: `alloc avg`, or the count's name. */
export function checkedName(check: BudgetCheck): string {
  return check.metric === undefined
    ? (findResource(check.resource)?.countKey ?? 'count')
    : `${check.section?.family ?? ''} ${check.metric}`.trim();
}

/** The measured value, and the limit with its sense: `at most 1.0 KB`. */
export function checkValues(check: BudgetCheck, precise = false): [actual: string, limit: string] {
  const { unit } = check;
  const [actual, limit] = precise
    ? [formatExact(check.actual, unit), formatExact(check.limit, unit)]
    : formatApart(check.actual, check.limit, unit);
  return [actual, `${boundWords(check)} ${limit}`];
}

export function boundWords({ bound, strict }: Pick<BudgetCheck, 'bound' | 'strict'>): string {
  return bound === 'max' ? (strict ? 'below' : 'at most') : strict ? 'above' : 'at least';
}

export function describeCheck(check: BudgetCheck): string {
  const why = check.message ? ` ${check.message.replace(/(?<![.!?])$/, '.')}` : '';
  if (!check.entity)
    return `The budget for \`${check.pattern}\` is broken: not called, as nothing in the results matches it.${why}`;
  const [actual, limit] = checkValues(check);
  const share = check.relativeTo === undefined ? '' : ` of \`${check.relativeTo}\``;
  return `\`${check.entity.key}\` ${check.broken ? 'breaks' : 'keeps'} its budget: ${checkedName(check)} is ${actual}${share} and must be ${limit}.${why}`;
}

export function describeFinding(finding: Finding): string {
  return finding.kind === 'budget' ? describeCheck(finding.check) : describeRow(finding.section, finding.row);
}

const SIGNS: Partial<Record<Outcome, string>> = { regression: '▲', improvement: '▼', inconclusive: '?' };
/** Hollow signs tell what is no finding from what is, since a mark has no colour of its own. */
const HOLLOW_SIGNS: typeof SIGNS = { ...SIGNS, regression: '△', improvement: '▽' };

/** A few characters for the end of a source line: `▲ alloc +98%`. */
export function shortMark({ rules }: JudgedSection, row: JudgedRow, { hollow = false } = {}): string {
  const sign = (hollow ? HOLLOW_SIGNS : SIGNS)[row.outcome];
  const { family } = rules.spec;
  if (!sign || row.change === undefined) return `${family} ${OUTCOME_NAMES[row.outcome]}`;
  return `${sign} ${family}${row.metric === 'avg' ? '' : ` ${row.metric}`} ${formatChange(row.change)}`;
}

export function shortCheckMark(check: BudgetCheck): string {
  const [actual, limit] = checkValues(check);
  return `${check.broken ? '✗' : '✓'} ${checkedName(check)} ${actual}, budget ${limit}`;
}
