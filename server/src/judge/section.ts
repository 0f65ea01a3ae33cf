import { findMetric } from '../policy/catalogue';
import type { SectionRules, Setting } from '../policy/model';
import { ignoresOf } from '../policy/model';
import { OUTCOMES, type OutcomeCounts, type PairedSection, type Recorded } from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Table } from '../results/model';
import { firstBase, isTruncated } from '../results/pair';
import type { JudgedMetric } from './crossing';
import { pairsMatchingEach } from './matching';
import type { JudgedRow, JudgedSection } from './model';
import { judgeRow, type RowContext } from './row';

/** Gives every entry of one section its outcome. `invalid` holds the keys whose harness is known to be broken. */
export function judgeSection(
  rules: SectionRules,
  paired: PairedSection,
  invalid: ReadonlySet<string>,
  saved: Recorded | undefined,
): JudgedSection {
  const recorded = saved?.sections.find((section) => section.id === paired.id);
  const partial = saved !== undefined && saved.rows !== 'all';
  const held = (name: string) =>
    (partial && (!saved.exact || recorded?.metrics.includes(name))) ||
    (holds(paired.head, name) && paired.bases.some((base) => holds(base, name)));
  const metrics = judgedMetrics(rules, rules.metrics.value.filter(held));
  const byRecord = saved && !saved.exact ? recorded : undefined;
  const context: RowContext = {
    rules,
    metrics,
    paired,
    recorded: byRecord,
    cellsUnlisted:
      partial &&
      byRecord !== undefined &&
      (rules.minPercentChange.value < byRecord.minPercentChange ||
        metrics.some(({ name }) => !byRecord.metrics.includes(name))),
  };

  const ignoredBy = ignoredPairs(rules, paired);
  const names = rules.resource.spec.byName ? new Set(rules.resource.names.map((name) => name.value)) : undefined;
  const baseTruncated = paired.bases.some(isTruncated);
  const headTruncated = isTruncated(paired.head);
  const rows: JudgedRow[] = [];
  const counts = emptyCounts();
  const omittedFromBase: string[] = [];
  const omittedFromHead: string[] = [];
  paired.pairs.forEach((pair, index) => {
    if (names && !names.has(pair.key)) return;
    if (baseTruncated && !pair.recorded && !firstBase(pair)) omittedFromBase.push(pair.key);
    else if (headTruncated && !pair.recorded && !pair.head) omittedFromHead.push(pair.key);
    else {
      let row = judgeRow(context, pair, ignoredBy.get(index));
      if ((row.outcome === 'regression' || row.outcome === 'improvement') && invalid.has(pair.key)) {
        row = { ...row, outcome: 'inconclusive', doubt: 'invalid' };
      }
      rows.push(row);
      counts[row.outcome]++;
    }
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

function ignoredPairs(rules: SectionRules, paired: PairedSection): Map<number, Setting<string>> {
  const ignoredBy = new Map<number, Setting<string>>();
  const patterns = ignoresOf(rules);
  const matched = pairsMatchingEach(
    paired,
    patterns.map(({ value }) => value),
  );
  for (const [at, pattern] of patterns.entries()) {
    for (const index of matched[at] ?? []) if (!ignoredBy.has(index)) ignoredBy.set(index, pattern);
  }
  return ignoredBy;
}

/** Rows that a saved comparison counts but does not list keep their outcome, except that a regression cannot be confirmed unseen. */
function addUnlisted(counts: OutcomeCounts, recorded: OutcomeCounts, paired: PairedSection, judged: boolean): void {
  const unlisted = { ...recorded };
  for (const pair of paired.pairs) if (pair.recorded) unlisted[pair.recorded.outcome]--;
  for (const outcome of OUTCOMES) {
    counts[judged && outcome === 'regression' ? 'inconclusive' : outcome] += Math.max(0, unlisted[outcome]);
  }
}
