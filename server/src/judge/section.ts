import { remembered } from '../common/remembered';
import { eachInSteps, type Steps } from '../common/steps';
import { findMetric } from '../policy/catalogue';
import type { SectionRules } from '../policy/model';
import { ignoresOf, withOverride } from '../policy/model';
import { matches } from '../policy/pattern';
import {
  NOTABLE_OUTCOMES,
  OUTCOMES,
  type Outcome,
  type OutcomeCounts,
  type Pair,
  type PairedSection,
  type Recorded,
} from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Table } from '../results/model';
import { firstBase, isTruncated } from '../results/pair';
import type { JudgedMetric } from './crossing';
import { pairsMatchingEach } from './matching';
import type { JudgedRow, JudgedSection } from './model';
import { restsOnPartialSums } from './partial-sums';
import { judgeRow, type RowContext } from './row';
import { steadyJudge, unsteadyRows } from './steady-rows';

/** Gives every entry of one section its outcome. `invalid` holds the keys whose harness is known to be broken. */
export function* judgeSection(
  rules: SectionRules,
  paired: PairedSection,
  invalid: ReadonlySet<string>,
  saved: Recorded | undefined,
): Steps<JudgedSection> {
  const recorded = saved?.sections.find((section) => section.id === paired.id);
  const partial = saved !== undefined && saved.rows !== 'all';
  const held = (name: string) =>
    (partial && (!saved.exact || recorded?.metrics.includes(name))) ||
    (holds(paired.head, name) && paired.bases.some((base) => holds(base, name)));
  const metrics = judgedMetrics(rules, rules.metrics.value.filter(held));
  const byRecord = saved && !saved.exact ? recorded : undefined;
  const contextFor = (own: SectionRules): RowContext => {
    const judged = own.metrics === rules.metrics ? metrics : judgedMetrics(own, own.metrics.value);
    const cellsUnlisted =
      partial &&
      byRecord !== undefined &&
      (own.minPercentChange.value < byRecord.minPercentChange ||
        judged.some(({ name }) => !byRecord.metrics.includes(name)));
    return { rules: own, metrics: judged, paired, recorded: byRecord, cellsUnlisted };
  };
  const context = contextFor(rules);
  yield;
  const overridden = firstMatches(
    paired,
    (rules.overrides ?? []).map((override) => [override.match.value, contextFor(withOverride(rules, override))]),
  );
  const ignoredBy = firstMatches(
    paired,
    ignoresOf(rules).map((pattern) => [pattern.value, pattern]),
  );
  const names = rules.resource.spec.byName ? new Set(rules.resource.names.map((name) => name.value)) : undefined;
  const baseTruncated = paired.bases.some(isTruncated);
  const headTruncated = isTruncated(paired.head);
  const rows: JudgedRow[] = [];
  const counts = emptyCounts();
  const omittedFromBase: string[] = [];
  const omittedFromHead: string[] = [];
  const anyRow = (pair: Pair, index: number): JudgedRow | undefined => {
    if (names && !names.has(pair.key)) return undefined;
    const isOmittedFromBase = baseTruncated && !firstBase(pair);
    if (!pair.recorded && (isOmittedFromBase || (headTruncated && !pair.head))) {
      (isOmittedFromBase ? omittedFromBase : omittedFromHead).push(pair.key);
      return undefined;
    }
    const own = overridden[index];
    const ignore =
      ignoredBy[index] ?? own?.rules.override?.settings.ignore?.find(({ value }) => matches(value, pair.key));
    const row = judgeRow(own ?? context, pair, ignore);
    if ((row.outcome === 'regression' || row.outcome === 'improvement') && invalid.has(pair.key))
      return { ...row, outcome: 'inconclusive', doubt: 'invalid' };
    return restsOnPartialSums(rules, paired, row) ? { ...row, outcome: 'inconclusive', doubt: 'truncated' } : row;
  };
  const steadyRow = steadyJudge(context);
  yield* eachInSteps(paired.pairs, (pair, index) => {
    const steady = names || overridden[index] ? undefined : steadyRow(pair, ignoredBy[index]);
    const row = steady ?? anyRow(pair, index);
    if (!row) return;
    rows.push(row);
    counts[row.outcome]++;
  });

  if (partial && recorded?.counts) addUnlisted(counts, recorded.counts, paired, rules.judged.value);
  const whole = !saved || (saved.exact && !partial);
  return {
    rules,
    paired,
    rows,
    counts,
    recorded: byRecord,
    metrics: metrics.map(({ name }) => name),
    omittedFromBase: whole ? omittedFromBase.sort() : (recorded?.omittedFromBase ?? []),
    omittedFromHead: whole ? omittedFromHead.sort() : (recorded?.omittedFromHead ?? []),
  };
}

/** The few rows in which something happened. */
export const notableRows = remembered((section: JudgedSection): readonly JudgedRow[] =>
  unsteadyRows(section).filter(({ outcome }) => outcome !== 'unchanged' && NOTABLE_OUTCOMES.includes(outcome)),
);

/** The names of the metrics that judge an entry with these rules. Those that an override names are never left out. */
export function metricsFor(section: JudgedSection, rules: SectionRules): readonly string[] {
  return rules.metrics === section.rules.metrics ? section.metrics : rules.metrics.value;
}

/** How many of a section's rows have an outcome and rules that `holds` accepts. Unlisted rows have the section's. */
export function countRows(section: JudgedSection, outcome: Outcome, holds: (rules: SectionRules) => boolean): number {
  const { rules, rows, counts } = section;
  if (!rules.overrides) return holds(rules) ? counts[outcome] : 0;
  const listed = rows.filter((row) => row.outcome === outcome);
  return listed.filter((row) => holds(row.rules)).length + (holds(rules) ? counts[outcome] - listed.length : 0);
}

export function judgedMetrics(rules: SectionRules, names: readonly string[]): JudgedMetric[] {
  return names.flatMap((name) => {
    const spec = findMetric(rules.spec, name);
    return spec ? [{ name, spec }] : [];
  });
}

export function emptyCounts(): OutcomeCounts {
  return {
    ignored: 0,
    below_floor: 0,
    added: 0,
    removed: 0,
    too_few_calls: 0,
    regression: 0,
    inconclusive: 0,
    improvement: 0,
    unchanged: 0,
  };
}

/** Whether any entry of the table states the metric, readably or not. */
function holds(table: Table | undefined, metric: string): boolean {
  return (
    table?.entries.some(
      (entry) =>
        metricValue(entry, metric) !== undefined || entry.unreadable?.includes(metric) || entry.blank?.includes(metric),
    ) ?? false
  );
}

/** By the index of each pair that some pattern matches, what goes with the first such pattern. */
function firstMatches<T>(paired: PairedSection, patterns: readonly (readonly [string, T])[]): (T | undefined)[] {
  const firsts = new Array<T | undefined>(paired.pairs.length);
  const matched = pairsMatchingEach(
    paired,
    patterns.map(([pattern]) => pattern),
  );
  for (const [at, [, value]] of patterns.entries()) {
    for (const index of matched[at] ?? []) firsts[index] ??= value;
  }
  return firsts;
}

/** Rows that a saved comparison counts but does not list keep their outcome, except that a regression cannot be confirmed unseen. */
function addUnlisted(counts: OutcomeCounts, recorded: OutcomeCounts, paired: PairedSection, judged: boolean): void {
  const unlisted = { ...recorded };
  for (const pair of paired.pairs) if (pair.recorded) unlisted[pair.recorded.outcome]--;
  for (const outcome of OUTCOMES) {
    counts[judged && outcome === 'regression' ? 'inconclusive' : outcome] += Math.max(0, unlisted[outcome]);
  }
}
