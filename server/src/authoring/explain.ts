import { codeList } from '../common/wording';
import { findMetric, type MetricSpec, type SectionSpec, type Unit } from '../policy/catalogue';
import { describeValue, type KeySpec, tableOf } from '../policy/keys';
import { writeValue } from '../policy/toml/write';

const UNIT_WORDS: Readonly<Record<Unit, string>> = {
  duration: 'duration',
  bytes: 'bytes',
  throughput: 'bytes per second',
  rate: 'per second',
  percent: 'percent',
  calls: 'count',
  count: 'count',
  instructions: 'instructions',
  number: 'plain number',
};

// One completion explains dozens of keys.
const explanations = new WeakMap<KeySpec, string>();

export function unitWords(metric: MetricSpec): string {
  return metric.unitFromEntry ? 'that of the reading' : UNIT_WORDS[metric.unit];
}

export function worseWords(metric: MetricSpec): string {
  return metric.worse === 'up' ? 'a rise is worse' : 'a drop is worse';
}

/** Markdown about a key: its meaning, type, range and built-in value. It holds nothing that a user wrote. */
export function explainKey(key: KeySpec): string {
  const known = explanations.get(key) ?? explanationOf(key);
  explanations.set(key, known);
  return known;
}

function explanationOf(key: KeySpec): string {
  const { value, builtIn } = key;
  const table = tableOf(value);
  if (table?.role === 'section' && table.section) return `${key.doc}\n\n${sectionFacts(table.section)}`;
  if (table?.role === 'resource' && table.resource) {
    const { sections, keyDoc } = table.resource;
    return `${key.doc}\n\nAn entry's key is ${keyDoc}.\n\nSections: ${codeList(sections.map(({ id }) => id))}.`;
  }
  const facts = [
    `Takes ${describeValue(value)}.`,
    key.required && 'Required.',
    builtIn !== undefined && `Built-in value: \`${writeValue(builtIn)}\`.`,
    key.gateOnly && 'Gates only.',
  ];
  return [
    key.doc,
    value.type === 'quantity' && value.metric && metricFacts(value.metric),
    facts.filter(Boolean).join(' '),
    value.type === 'enum' && value.values.map(({ name, doc }) => `- \`"${name}"\`: ${doc}`).join('\n'),
    value.type === 'metrics' && metricList(value.section),
    table?.role === 'limits' && table.section && metricList(table.section),
  ]
    .filter(Boolean)
    .join('\n\n');
}

export function explainMetric(section: SectionSpec, name: string): string | undefined {
  const metric = findMetric(section, name);
  const builtIn = section.defaults.metrics.includes(name) ? ' It is among the built-in `metrics`.' : '';
  return metric && `${metric.doc}\n\n${metricFacts(metric)}${builtIn}`;
}

function metricFacts(metric: MetricSpec): string {
  return `Unit: ${unitWords(metric)}; ${worseWords(metric)}.`;
}

function metricList({ metrics }: SectionSpec): string {
  const percentiles = metrics.some(({ name }) => name.endsWith('P')) ? ', where `P` is a percentile such as `p95`' : '';
  return `Metrics: ${codeList(metrics.map(({ name }) => name))}${percentiles}.`;
}

function sectionFacts(section: SectionSpec): string {
  const { judged, failCheck, minPercentChange, metrics, minCalls } = section.defaults;
  const values = { judged, fail_check: failCheck, min_percent_change: minPercentChange, metrics, min_calls: minCalls };
  const builtIn = codeList(Object.entries(values).map(([name, value]) => `${name} = ${writeValue(value)}`));
  return `Built-in values: ${builtIn}.\n\n${metricList(section)}\n\nTo measure it, ${section.remedy}.`;
}
