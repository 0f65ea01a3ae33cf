import type { BudgetCheck, JudgedSection, Judgement } from '../../judge/model';
import { findSection } from '../../policy/catalogue';
import type { Fold, RowStatus } from '../../protocol/panel';
import { checkedName } from '../../render/describe';
import type { Pair, PairedSection } from '../../results/comparison';
import { metricValue } from '../../results/metric-value';
import { latestEntry } from '../../results/pair';
import { checkName, checkStatus, type Row, shareOfBudget } from './rows';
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
  row(index: number): Row;
}

const BUDGETS = 'budgets';

/** Up to this many rows cost less to show than to fold away. */
const FEW_ROWS = 8;

const cache = new WeakMap<Judgement, readonly Group[]>();

/** What fails comes first, then the rest of the verdict, then what was only shown or only measured. */
export function groupsOf(judgement: Judgement): readonly Group[] {
  let groups = cache.get(judgement);
  if (!groups) {
    const { sections, budgets, comparison } = judgement;
    const uncompared = comparison.sections.filter(({ id }) => !sections.some(({ paired }) => paired.id === id));
    groups = [
      ...sections.map(comparedGroup),
      ...(budgets.checks.length > 0 ? [budgetGroup(budgets.checks)] : []),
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

function comparedGroup(section: JudgedSection): Group {
  const { rules, rows, paired } = section;
  const at = reader(rows);
  const counts = countStatuses(rows.length, (index) => at(index).outcome);
  const unlisted = Object.values(section.counts).reduce((sum, count) => sum + count, 0) - rows.length;
  const judged = rules.judged.value;
  // What regressed in CI stays in view, also under a policy that would not judge it.
  const regressedInCi = rows.some(({ pair }) => pair.recorded?.outcome === 'regression');
  return {
    id: paired.id,
    title: rules.spec.title,
    rule: judged ? `threshold ${rules.minPercentChange.value}%` : 'not judged',
    countsText: (countsText(section.counts) || 'no entries') + (unlisted > 0 ? ` (${unlisted} not listed)` : ''),
    size: rows.length,
    counts,
    counted: judged,
    startsAs: !judged && !regressedInCi ? 'closed' : rows.length <= FEW_ROWS ? 'all' : 'findings',
    key: (index) => at(index).pair.key,
    name: (index) => at(index).pair.key,
    status: (index) => at(index).outcome,
    change: (index) => Math.abs(at(index).change ?? 0),
    share: (index) => shareOf(at(index).pair, section.metrics[0]),
    row: (index) => {
      const row = at(index);
      return { kind: 'entry', spec: rules.spec, paired, pair: row.pair, judged: { section, row } };
    },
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
    key: (index) => {
      const check = at(index);
      return [check.resource, check.ruleIndex, checkedName(check), check.bound, checkName(check)].join(' ');
    },
    name: (index) => checkName(at(index)),
    status: (index) => checkStatus(at(index)),
    change: use,
    share: use,
    row: (index) => ({ kind: 'budget', check: at(index) }),
  };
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

export function findRow(judgement: Judgement, id: string): { group: Group; index: number } | undefined {
  return groupsOf(judgement)
    .map((group) => ({ group, index: indexIn(group, id) }))
    .find(({ index }) => index >= 0);
}
