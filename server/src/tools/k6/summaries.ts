import { amountOf, at, countOf, isObject, listOf, membersOf, textOf } from '../../results/input/json';
import type { Reading } from '../../results/reading';
import { k6Cases } from './cases';
import type { K6Metric } from './metric';

/** The file of `--summary-export`. A threshold's `true` means here that it was crossed. */
export function readK6Export(json: unknown): Reading {
  const metrics = membersOf(at(json, 'metrics')).map(([name, values]) => ({
    name,
    thresholds: thresholdsOf(values, (outcome) => outcome === true),
    ...kindsOf(values, at(values, 'rate')),
  }));
  return { format: 'k6-export', ...k6Cases(metrics) };
}

/** What `handleSummary` is given, saved as JSON. */
export function readK6HandleSummary(json: unknown): Reading {
  const metrics = membersOf(at(json, 'metrics')).map(([name, metric]) => ({
    name,
    thresholds: thresholdsOf(metric, (outcome) => at(outcome, 'ok') === false),
    isTime: isTime(metric),
    ...kindsOf(at(metric, 'values'), at(metric, 'values', 'rate')),
  }));
  return { format: 'k6-summary', ...k6Cases(metrics) };
}

/** The file of `--new-machine-readable-summary`, whose counters have no rate. */
export function readK6MachineSummary(json: unknown): Reading {
  const seconds = amountOf(at(json, 'config', 'duration')) ?? Number.NaN;
  const listed = [...listOf(at(json, 'results', 'metrics')), ...listOf(at(json, 'results', 'checks', 'metrics'))];
  const metrics = listed.map((metric) => {
    const name = textOf(at(metric, 'name')) ?? '';
    const values = at(metric, 'values');
    return {
      name: name === 'checks_succeeded' ? 'checks' : name,
      thresholds: [],
      isTime: isTime(metric),
      ...kindsOf(values, (amountOf(at(values, 'count')) ?? Number.NaN) / seconds),
    };
  });
  return {
    format: 'k6-machine-readable',
    ...k6Cases(metrics.filter(({ name }) => name !== '')),
    faults: metrics.some(({ name }) => name === '') ? ['one of its metrics has no name'] : [],
    conditions: { toolVersion: textOf(at(json, 'metadata', 'k6Version')) },
    createdAt: textOf(at(json, 'metadata', 'generatedAt')),
  };
}

function isTime(metric: unknown): boolean | undefined {
  const contains = textOf(at(metric, 'contains'));
  return contains === undefined ? undefined : contains === 'time';
}

function thresholdsOf(metric: unknown, isCrossed: (outcome: unknown) => boolean): K6Metric['thresholds'] {
  return membersOf(at(metric, 'thresholds')).map(([expression, outcome]) => ({
    expression,
    crossed: isCrossed(outcome),
  }));
}

/** The keys tell the kind. A trend may have a `count` too, and a gauge a `min` and a `max`. */
function kindsOf(values: unknown, perSecond: unknown): Pick<K6Metric, 'trend' | 'counter' | 'rate'> {
  if (!isObject(values)) return {};
  const keys = Object.keys(values);
  if (keys.some((key) => /^(avg$|med$|p\()/.test(key)) || ('max' in values && !('value' in values)))
    return { trend: { stats: values } };
  if ('matches' in values || 'total' in values) return { rate: { hits: values.matches, total: values.total } };
  if ('passes' in values || 'fails' in values) {
    return {
      rate: {
        hits: values.passes,
        total: (countOf(values.passes) ?? Number.NaN) + (countOf(values.fails) ?? Number.NaN),
      },
    };
  }
  return 'count' in values ? { counter: { count: values.count, perSecond } } : {};
}
