import { remembered } from '../../common/remembered';
import { gateResources } from './gates';
import { hotpathResources } from './hotpath';
import type { Dialect, MetricSpec, ResourceSpec, SectionSpec } from './types';

export * from './types';

export const RESOURCES: readonly ResourceSpec[] = [...hotpathResources, ...gateResources];
export const SECTIONS: readonly SectionSpec[] = RESOURCES.flatMap((resource) => resource.sections);
/** All that a run can hold, including what is shown and never judged. */
export const RESULT_SECTIONS = [...SECTIONS, ...RESOURCES.flatMap((resource) => resource.shownSections)];

export const LIMITS = { fileBytes: 65_536, patterns: 64, budgetRules: 20, messageBytes: 256, percentChange: 1000 };

const resourcesByName = new Map(RESOURCES.map((resource) => [resource.name, resource]));
const sectionsById = new Map(RESULT_SECTIONS.map((section) => [section.id, section]));

export function resourcesOf(dialect: Dialect): readonly ResourceSpec[] {
  return dialect === 'gate' ? RESOURCES : hotpathResources;
}

export function dialectOf(tool: string): Dialect {
  return tool === 'hotpath' ? 'policy' : 'gate';
}

export function findResource(name: string): ResourceSpec | undefined {
  return resourcesByName.get(name);
}

export function findSection(id: string): SectionSpec | undefined {
  return sectionsById.get(id);
}

export function resourceOf(section: SectionSpec): ResourceSpec {
  const resource = resourcesByName.get(section.resource);
  if (!resource) throw new Error(`The catalogue has no resource for ${section.id}.`);
  return resource;
}

/** Splits `wait_p99.9` into `wait_` and 99.9. Only the shortest spelling of 0 to 100 is a percentile. */
export function splitPercentile(name: string): { prefix: string; percentile: number } | undefined {
  const [, prefix = '', digits] = /^(.*_)?p(\d+(?:\.\d+)?)$/.exec(name) ?? [];
  const percentile = Number(digits);
  return String(percentile) === digits && percentile <= 100 ? { prefix, percentile } : undefined;
}

// Each cell of a long list of findings asks for the same few.
const metricsFoundIn = remembered((_: SectionSpec) => new Map<string, MetricSpec>());

/** The row for a metric as a policy spells it: `avg`, or `p95` for the row `P`. */
export function findMetric(section: SectionSpec, name: string): MetricSpec | undefined {
  const known = metricsFoundIn(section).get(name);
  if (known || name.endsWith('P')) return known;
  const split = splitPercentile(name);
  const rowName = split ? `${split.prefix}P` : name;
  const row = section.metrics.find((metric) => metric.name === rowName);
  if (row) metricsFoundIn(section).set(name, row);
  return row;
}

/** Metric names in the order of their rows, with percentiles ascending. */
export function inCatalogueOrder(section: SectionSpec, names: Iterable<string>): string[] {
  const row = (name: string) => section.metrics.findIndex((metric) => metric.name === findMetric(section, name)?.name);
  const percentile = (name: string) => splitPercentile(name)?.percentile ?? 0;
  return [...names].sort((a, b) => row(a) - row(b) || percentile(a) - percentile(b));
}
