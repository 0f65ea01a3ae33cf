import { findMetric, type SectionSpec, splitPercentile } from '../../policy/catalogue';
import type { Comparison, PairedSection } from '../../results/comparison';
import { metricValue } from '../../results/metric-value';
import { unitWords, worseWords } from '../explain';

interface MetricName {
  readonly name: string;
  readonly detail: string;
}

/** Percentiles that the results hold, then the named metrics, then other usual percentiles. */
export function metricNames(section: SectionSpec, results: readonly Comparison[]): MetricName[] {
  const measured = results.flatMap(({ sections }) => sections.filter(({ id }) => id === section.id));
  const held = new Set(measured.flatMap((paired) => heldPercentiles(section, paired)));
  const names = new Set([...held, ...section.metrics.map(({ name }) => name), ...commonPercentiles(section)]);
  return [...names].flatMap((name) => {
    const metric = findMetric(section, name);
    if (!metric) return [];
    return [{ name, detail: `${unitWords(metric)}; ${worseWords(metric)}${held.has(name) ? '; in the results' : ''}` }];
  });
}

const COMMON = [50, 90, 95, 99, 99.9];
// Entries of one table hold the same percentiles, so a few speak for all.
const SAMPLED_ENTRIES = 20;

/** The usual spellings of a section's percentile rows, such as `wait_p95` for `wait_P`. */
function commonPercentiles(section: SectionSpec, percentiles: readonly number[] = COMMON): string[] {
  return section.metrics
    .filter(({ name }) => name.endsWith('P'))
    .flatMap(({ name }) => percentiles.map((percentile) => `${name.slice(0, -1)}p${percentile}`));
}

/** Percentile metrics that head can answer, lowest first. */
export function heldPercentiles(section: SectionSpec, { head }: PairedSection): string[] {
  const entries = head?.entries.slice(0, SAMPLED_ENTRIES) ?? [];
  const names = [
    ...commonPercentiles(section, head?.percentiles ?? []),
    ...entries.flatMap((entry) => Object.keys(entry.metrics)),
    ...commonPercentiles(section).filter((name) => entries.some((entry) => metricValue(entry, name) !== undefined)),
  ];
  const rank = (name: string) => splitPercentile(name)?.percentile ?? 0;
  return [...new Set(names)]
    .filter((name) => splitPercentile(name) && findMetric(section, name))
    .sort((first, second) => rank(first) - rank(second));
}
