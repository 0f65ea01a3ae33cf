import { type Dialect, findMetric, LIMITS, type MetricSpec, type ResourceSpec, type SectionSpec } from '../catalogue';
import type { KeySpec, QuantityForm, QuantitySpec, TableSpec } from './types';
import { BOOLEAN, COUNT, PATTERN, table } from './values';

const BOUNDS = {
  min: 'The value must be at least this.',
  max: 'The value must be at most this.',
  below: 'The value must be less than this.',
  above: 'The value must be more than this.',
};

export function budgetTable(resource: ResourceSpec, dialect: Dialect): TableSpec {
  const count: KeySpec[] = [
    { name: 'min', doc: 'The smallest count allowed. 0 lets the entry be absent.', value: COUNT, builtIn: 1 },
    { name: 'max', doc: 'The largest count allowed.', value: COUNT },
  ];
  const keys: KeySpec[] = [
    {
      name: 'match',
      doc: `A pattern for ${resource.keyDoc}. Each ${resource.noun} that it matches is checked on its own, and at least one must have run.`,
      value: PATTERN,
      required: true,
    },
    {
      name: resource.countKey,
      doc: `Bounds on the count of each matching ${resource.noun}.`,
      value: table({ role: 'count', resource, keys: count }),
    },
    ...resource.sections.map((section) => ({
      name: section.family,
      doc: `Limits on the metrics of \`${section.id}\`. They apply even if the file has no such section.`,
      value: table(limitsTable(resource, section, dialect)),
    })),
    {
      name: 'message',
      doc: 'Shown when the budget is broken.',
      value: { type: 'string', role: 'message', maxBytes: LIMITS.messageBytes },
    },
    { name: 'fail_check', doc: 'Whether breaking this budget can fail the check.', value: BOOLEAN, builtIn: true },
    {
      name: 'relative_to',
      doc: 'A pattern for another entry of the same run. Each limit is then a percentage of its value, such as `"95%"`. If several entries match, the one with the same parameters is used.',
      value: PATTERN,
      gateOnly: true,
    },
    {
      name: 'sanity',
      doc: "Marks the budget as a check of the test setup, not of the code. When it is broken, the run is invalid and the entry's other findings are not reported.",
      value: BOOLEAN,
      builtIn: false,
      gateOnly: true,
    },
  ];
  return { role: 'budget', resource, keys: keysOf(dialect, keys) };
}

export function keysOf(dialect: Dialect, keys: readonly KeySpec[]): readonly KeySpec[] {
  return dialect === 'gate' ? keys : keys.filter((key) => !key.gateOnly);
}

/** How a bare limit on this metric is written. */
function limitSpec(metric: MetricSpec): QuantitySpec {
  return { type: 'quantity', forms: formsOf(metric), fractional: metric.unitFromEntry, metric };
}

function formsOf(metric: MetricSpec): QuantityForm[] {
  if (metric.unitFromEntry) return ['duration', 'size', 'number'];
  if (metric.plainLimit) return ['number'];
  switch (metric.unit) {
    case 'duration':
      return ['duration'];
    case 'bytes':
    case 'throughput':
      return ['size'];
    case 'calls':
    case 'count':
      return ['whole'];
    default:
      return ['number'];
  }
}

function limitsTable(resource: ResourceSpec, section: SectionSpec, dialect: Dialect): TableSpec {
  const limitKey = (name: string): KeySpec | undefined => {
    const metric = findMetric(section, name);
    if (!metric) return undefined;
    const bare = limitSpec(metric);
    const doc = `${metric.doc} The limit is a ${metric.worse === 'up' ? 'maximum' : 'minimum'}.`;
    if (dialect === 'policy') return { name, doc, value: bare };
    const keys = Object.entries(BOUNDS).map(([name, doc]) => ({ name, doc, value: bare, gateOnly: true }));
    return { name, doc, value: { ...bare, range: { role: 'range', resource, section, keys } } };
  };
  const keys = section.metrics.flatMap((metric) => limitKey(metric.name) ?? []);
  return { role: 'limits', resource, section, keys, otherKey: limitKey };
}
