import type { Finding, RowIn } from '../../judge/findings';
import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from '../../judge/model';
import { findSection } from '../../policy/catalogue';
import type { Fold, RowStatus, RowSummary } from '../../protocol/panel';
import { checkedName } from '../../render/describe';
import type { Pair, PairedSection } from '../../results/comparison';
import { metricValue } from '../../results/metric-value';
import { latestEntry } from '../../results/pair';
import { foundOnlyInCi } from '../../service/entries';
import type { Benchmark } from '../../service/model';
import { checkName, checkStatus, type EntryRow, type Row, shareOfBudget, summaryOf } from './rows';
import { countStatuses, countsText, type StatusCounts } from './statuses';

/** A section or the budgets, read by index. Nothing is copied or formatted until a row is asked for. */
export interface Group {
  readonly id: string;
  readonly title: string;
  /** How it is judged, in a few words. */
  readonly rule: string;
  readonly countsText: string;
  readonly size: number;
  /** Of the rows that can be listed. */
  readonly counts: StatusCounts;
  /** It has a part in the verdict. */
  readonly counted: boolean;
  readonly startsAs: Fold;
  /** Unique in the group, and the same after new results. */
  key(index: number): string;
  name(index: number): string;
  status(index: number): RowStatus;
  /** Larger is further from where it should be. */
  change(index: number): number;
  share(index: number): number;
  row(index: number): ListedRow;
}

/** A row that is `inCi` is of the recorded verdict, and not of the preview. */
export type ListedRow = Row & { readonly inCi?: true };

/** What a list is made from. */
export type Judged = Pick<Benchmark, 'judgement' | 'recorded'>;

const BUDGETS = 'budgets';

/** Up to this many rows cost less to show than to fold away. */
const FEW_ROWS = 8;

const cache = new WeakMap<Judgement, readonly Group[]>();

/** What fails comes first, then the rest of the verdict, then what was only shown or only measured. */
export function groupsOf(judged: Judged): readonly Group[] {
  const { judgement } = judged;
  let groups = cache.get(judgement);
  if (!groups) {
    const { sections, budgets, comparison } = judgement;
    const uncompared = comparison.sections.filter(({ id }) => !sections.some(({ paired }) => paired.id === id));
    const inCi = foundOnlyInCi(judged);
    const warned = new Set(judgement.warnings.flatMap(({ resource, subject }) => (resource && subject) ?? []));
    groups = [
      ...sections.map((section) => comparedGroup(section, warned)),
      ...(budgets.checks.length > 0 ? [budgetGroup(budgets.checks)] : []),
      ...(inCi.length > 0 ? [ciGroup(inCi)] : []),
      ...uncompared.flatMap((paired) => measuredGroup(judgement, paired) ?? []),
    ].sort((a, b) => weight(b) - weight(a));
    cache.set(judgement, groups);
  }
  return groups;
}

function weight({ counted, counts }: Group): number {
  if (!counted) return 0;
  return counts.regression || counts.broken ? 3 : counts.inconclusive ? 2 : 1;
}

function comparedGroup(section: JudgedSection, warned: ReadonlySet<string>): Group {
  const { rules, rows, paired } = section;
  const at = reader(rows);
  const counts = countStatuses(rows.length, (index) => at(index).outcome);
  const unlisted = Object.values(section.counts).reduce((sum, count) => sum + count, 0) - rows.length;
  const judged = rules.judged.value;
  // A regression that a warning names stays in view, although its section is not judged.
  const hasWarning = rows.some(({ pair, outcome }) => outcome === 'regression' && warned.has(pair.key));
  return {
    id: paired.id,
    title: rules.spec.title,
    rule: judged ? `threshold ${rules.minPercentChange.value}%` : 'not judged',
    countsText: (countsText(section.counts) || 'no entries') + (unlisted > 0 ? ` (${unlisted} not listed)` : ''),
    size: rows.length,
    counts,
    counted: judged,
    startsAs: !judged && !hasWarning ? 'closed' : rows.length <= FEW_ROWS ? 'all' : 'findings',
    key: (index) => at(index).pair.key,
    name: (index) => at(index).pair.key,
    status: (index) => at(index).outcome,
    change: (index) => Math.abs(at(index).change ?? 0),
    share: (index) => shareOf(at(index).pair, section.metrics[0]),
    row: (index) => entryRow(section, at(index)),
  };
}

function measuredGroup(judgement: Judgement, paired: PairedSection): Group | undefined {
  const spec = findSection(paired.id);
  const pairs = paired.pairs.filter(({ head }) => head);
  if (!spec || pairs.length === 0) return undefined;
  const at = reader(pairs);
  const counts = { measured: pairs.length };
  return {
    id: paired.id,
    title: spec.title,
    rule: whyUncompared(judgement, paired),
    countsText: countsText(counts),
    size: pairs.length,
    counts,
    counted: false,
    startsAs: judgement.sections.length === 0 ? 'all' : 'closed',
    key: (index) => at(index).key,
    name: (index) => at(index).key,
    status: () => 'measured',
    change: () => 0,
    share: (index) => shareOf(at(index), spec.defaults.metrics[0]),
    row: (index) => ({ kind: 'entry', spec, paired, pair: at(index) }),
  };
}

function whyUncompared({ policy, comparison }: Judgement, paired: PairedSection): string {
  if (findSection(paired.id)?.shownOnly) return 'never judged';
  if (comparison.baselines.length === 0) return 'no baseline';
  if (!policy) return 'not judged';
  return policy.sections.some(({ spec }) => spec.id === paired.id) ? 'not compared' : `not in the ${policy.dialect}`;
}

function budgetGroup(checks: readonly BudgetCheck[]): Group {
  const at = reader(checks);
  const counts = countStatuses(checks.length, (index) => checkStatus(at(index)));
  const use = (index: number) => Math.min(shareOfBudget(at(index)), Number.MAX_VALUE);
  return {
    id: BUDGETS,
    title: 'Budgets',
    rule: 'value against limit',
    countsText: countsText(counts),
    size: checks.length,
    counts,
    counted: true,
    startsAs: checks.length <= FEW_ROWS ? 'all' : 'findings',
    key: (index) => checkKey(at(index)),
    name: (index) => checkName(at(index)),
    status: (index) => checkStatus(at(index)),
    change: use,
    share: use,
    row: (index) => ({ kind: 'budget', check: at(index) }),
  };
}

function checkKey(check: BudgetCheck): string {
  return [check.resource, check.ruleIndex, checkedName(check), check.bound, checkName(check)].join(' ');
}

/** The headline counts what CI found, so each of those findings has a row under any policy. */
function ciGroup(findings: readonly Finding[]): Group {
  const at = reader(findings);
  const read =
    <T>(ofCheck: (check: BudgetCheck) => T, ofRow: (found: RowIn) => T) =>
    (index: number) => {
      const finding = at(index);
      return finding.kind === 'budget' ? ofCheck(finding.check) : ofRow(finding);
    };
  const status = read<RowStatus>(checkStatus, ({ row }) => row.outcome);
  const counts = countStatuses(findings.length, status);
  return {
    id: 'ci',
    title: 'Found in CI only',
    rule: 'as recorded',
    countsText: countsText(counts),
    size: findings.length,
    counts,
    counted: true,
    startsAs: 'all',
    key: read(checkKey, ({ section, row }) => `${section.paired.id} ${row.pair.key}`),
    name: read(checkName, ({ row }) => row.pair.key),
    status,
    change: read(
      () => 0,
      ({ row }) => Math.abs(row.change ?? 0),
    ),
    share: () => 0,
    row: read<ListedRow>(
      (check) => ({ kind: 'budget', check, inCi: true }),
      ({ section, row }) => ({ ...entryRow(section, row), inCi: true }),
    ),
  };
}

/** What only CI found cannot fail the check here. */
export function listedSummary(judgement: Judgement, row: ListedRow): RowSummary {
  const summary = summaryOf(judgement, row);
  return row.inCi ? { ...summary, label: `${summary.label} in CI`, tone: 'warning' } : summary;
}

function entryRow(section: JudgedSection, row: JudgedRow): EntryRow {
  return { kind: 'entry', spec: section.rules.spec, paired: section.paired, pair: row.pair, judged: { section, row } };
}

/** Other tools state no share, so their entries are ranked by cost. */
function shareOf(pair: Pair, metric: string | undefined): number {
  const entry = latestEntry(pair);
  return entry?.share ?? (entry && metric !== undefined ? metricValue(entry, metric) : undefined) ?? 0;
}

function reader<T>(items: readonly T[]): (index: number) => T {
  return (index) => {
    const item = items[index];
    if (item === undefined) throw new RangeError(`There is no row ${index}.`);
    return item;
  };
}

/** A group's id holds no space, so a key may hold anything. */
export function rowId(group: Group, index: number): string {
  return `${group.id} ${group.key(index)}`;
}

/** The index of the row with this id, or -1. */
export function indexIn(group: Group, id: string): number {
  if (!id.startsWith(`${group.id} `)) return -1;
  const key = id.slice(group.id.length + 1);
  for (let index = 0; index < group.size; index++) if (group.key(index) === key) return index;
  return -1;
}

export function findRow(judged: Judged, id: string): { group: Group; index: number } | undefined {
  return groupsOf(judged)
    .map((group) => ({ group, index: indexIn(group, id) }))
    .find(({ index }) => index >= 0);
}
