import { groupBy } from '../../common/group-by';
import { counted, shown } from '../../common/wording';
import { worseDirection } from '../../judge/crossing';
import { findingsOf } from '../../judge/findings';
import { judge } from '../../judge/judge';
import type { JudgedRow, JudgedSection } from '../../judge/model';
import { factorOf } from '../../judge/warnings/worsening';
import { findMetric, type MetricSpec } from '../../policy/catalogue';
import type { Policy, SectionRules } from '../../policy/model';
import { formatChange } from '../../policy/units';
import { metricValue } from '../../results/metric-value';
import type { Entry, Run } from '../../results/model';
import { pairRuns } from '../../results/pair';
import { blind, only, type Trial, withEntries, withValue } from './trial';

/** How far past the threshold to go. The first is enough unless bounds, rounding or `min_change` ask for more. */
const EXCESSES = [1.02, 1.25, 1.5, 2, 3, 5, 10, 100, 1e4, 1e6, 1e9, 1e12];

/** Makes each of a judged section's metrics worse in turn. */
export function trySection(run: Run, policy: Policy, rules: SectionRules): Trial[] {
  const { id, remedy } = rules.spec;
  const alone = only(policy, { sections: [rules] });
  const [section] = judge(pairRuns(run, [run]), alone).sections;
  if (!section) {
    const mismatch = pairRuns(run, [run]).sections.find((paired) => paired.id === id)?.mismatch;
    return [blind(id, mismatch ? `it cannot be compared: ${mismatch}` : `the run did not measure it; ${remedy}`)];
  }
  const hidden = whyNoEntryCounts(section);
  if (hidden) return [blind(id, hidden)];
  // An override is tried on its own entries, so that the others cannot be caught in its place.
  const groups = groupBy(section.rows.filter(isJudged), (row) => nameOf(row.rules));
  return [...groups.values()].flatMap((rows) =>
    tryRules(run, alone, { ...section, rows, rules: rows[0]?.rules ?? rules }),
  );
}

function isJudged({ outcome, rules }: JudgedRow): boolean {
  return rules.judged.value && (outcome === 'unchanged' || outcome === 'inconclusive');
}

function nameOf({ spec, override }: SectionRules): string {
  return override && Object.keys(override.settings).length > 0
    ? `${spec.id} override ${shown(override.match.value)}`
    : spec.id;
}

function tryRules(run: Run, alone: Policy, section: JudgedSection): Trial[] {
  const { rules } = section;
  const id = nameOf(rules);
  const trials = rules.metrics.value.map((metric) => tryMetric(run, alone, section, metric));
  const caught = trials.filter((trial) => trial.caught);
  // Nobody asked for a built-in metric by name, so it may be lacking as long as another serves.
  if (caught.length > 0) return rules.metrics.span ? trials : caught;
  const [first] = trials;
  return first && trials.every(({ detail }) => detail === first.detail) ? [blind(id, first.detail)] : trials;
}

function whyNoEntryCounts({ rules, counts, rows }: JudgedSection): string | undefined {
  if (rows.length === 0)
    return rules.resource.spec.byName ? '`names` matches no thread of the run' : 'the run has no entry in it';
  if (rows.some(isJudged)) return undefined;
  const unjudged = counts.unchanged + counts.inconclusive;
  const causes = [
    unjudged > 0 && `${unjudged} left unjudged by \`overrides\``,
    counts.ignored > 0 && `${counts.ignored} ignored`,
    counts.below_floor > 0 && `${counts.below_floor} below \`min_percent_total\``,
    counts.too_few_calls > 0 && `${counts.too_few_calls} below \`min_calls\``,
  ];
  return `no entry is left to judge (${causes.filter(Boolean).join(', ')})`;
}

function tryMetric(run: Run, alone: Policy, section: JudgedSection, metric: string): Trial {
  const { rules } = section;
  const id = nameOf(rules);
  const spec = findMetric(rules.spec, metric);
  const judged = section.rows.flatMap(({ pair: { head } }) =>
    head && metricValue(head, metric) !== undefined ? head : [],
  );
  if (!spec || judged.length === 0) return blind(id, 'no judged entry of the run has this metric', metric);

  const measurable = judged.filter((entry) => metricValue(entry, metric) !== 0).length;
  const tried = new Set(judged);
  let unsure = false;
  let trial: Trial | undefined;
  for (const excess of EXCESSES) {
    const head = withEntries(run, (entries, table) =>
      table === rules.spec.id
        ? entries.map((entry) => (tried.has(entry) ? worsened(entry, metric, spec, rules, excess) : entry))
        : entries,
    );
    const findings = findingsOf(judge(pairRuns(head, [run]), alone));
    const caught = findings.flatMap((finding) => (finding.kind === 'regression' ? finding : []));
    const [first] = caught;
    unsure ||= findings.length > 0;
    if (!first) continue;
    const entries = `${caught.length} of ${counted(judged.length, `judged ${rules.resource.spec.noun}`)}`;
    const detail = `${formatChange(first.row.change ?? 0)} is caught in ${entries}`;
    trial ??= { rule: id, metric, caught: true, failsCheck: first.failsCheck, detail };
    // One steady entry must not speak for many noisy ones, and growth from zero has no size.
    const sized = caught.filter(({ row }) => row.pair.bases.every((base) => base && metricValue(base, metric) !== 0));
    if (measurable === 0) break;
    if (sized.length * 2 >= measurable) return { ...trial, factor: factorOf(sized[0]?.row.change ?? 0) };
  }
  if (trial) return trial;
  return blind(
    id,
    unsure
      ? 'it has no usable confidence bounds, so any change stays inconclusive'
      : whyNotCrossed(rules, spec, judged, metric),
    metric,
  );
}

function whyNotCrossed(rules: SectionRules, spec: MetricSpec, judged: readonly Entry[], metric: string): string {
  const threshold = rules.minPercentChange.value;
  const allFall = judged.every((entry) => worseDirection(rules.resource, spec, entry) === 'down');
  if (judged.every((entry) => metricValue(entry, metric) === 0)) {
    if (allFall) return 'it is 0, and so cannot fall';
    if (threshold > 100)
      return `it is 0, and growth from zero counts as 100%, which is below the threshold of ${threshold}`;
  }
  if (allFall && threshold >= 100)
    return `a drop is the regression, and it cannot drop by the threshold of ${threshold}% while it still runs`;
  return `no value that it can take crosses the threshold of ${threshold}%${rules.minChange ? ' and `min_change`' : ''}`;
}

/** Only values that a real run could give: a rate stays above 0, and a percentage at most 100. */
function worsened(entry: Entry, metric: string, spec: MetricSpec, rules: SectionRules, excess: number): Entry {
  const before = metricValue(entry, metric);
  if (before === undefined) return entry;
  const threshold = rules.minPercentChange.value / 100;
  const falls = worseDirection(rules.resource, spec, entry) === 'down';
  const step = Math.abs(before) * ((1 + threshold) * excess - 1);
  let after = before === 0 ? excess : before + step;
  if (falls) after = before > 0 ? (before * (threshold < 1 ? 1 - threshold : 1)) / excess : before - step;
  else if (spec.unit === 'percent') after = Math.min(after, Math.max(100, before));

  const changed = withValue(entry, metric, after);
  const bounds = entry.bounds?.[metric];
  if (!bounds) return changed;
  // A slower time keeps its spread, and a rate's spread shrinks with it.
  const move = (bound: number) => (falls && before > 0 ? (bound * after) / before : bound + after - before);
  return { ...changed, bounds: { ...entry.bounds, [metric]: [move(bounds[0]), move(bounds[1])] } };
}
