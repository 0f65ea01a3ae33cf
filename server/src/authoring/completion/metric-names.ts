import { findMetric, type SectionSpec } from '../../policy/catalogue';
import type { Comparison } from '../../results/comparison';
import { unitWords, worseWords } from '../explain';
import { commonPercentiles, heldPercentiles } from '../percentiles';

export interface MetricName {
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
