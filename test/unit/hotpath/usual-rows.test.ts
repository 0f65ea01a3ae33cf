import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Unit } from '../../../server/src/policy/catalogue';
import { UsualRows } from '../../../server/src/tools/hotpath/usual-rows';
import { Measures, parseValue } from '../../../server/src/tools/hotpath/values';

type Row = Record<string, unknown>;

function readerOf(metrics: readonly string[], unit: Unit): UsualRows {
  return new UsualRows([
    ['name', undefined],
    ['percent_total', undefined],
    ...metrics.map((metric) => [metric, { metric, unit }] as const),
  ]);
}

function generally(row: Row, metrics: readonly string[], unit: Unit) {
  const measures = new Measures();
  for (const metric of metrics) measures.add(metric, unit, row[metric]);
  return { ...measures, share: parseValue(row.percent_total, 'percent') };
}

const odd = fc.oneof(
  fc.stringMatching(/^\d{0,16}\.?\d{0,9}( ns| µs| μs| ms| s| B| KB| GB|%|KB| x|\. B|)$/),
  fc.constantFrom('', '-', 'N/A', '1,000', ' 1', 5, null),
);

test.each([
  ['duration', /^\d{1,3}(\.\d{1,4})?( ns| us| µs| ms| s)$/],
  ['bytes', /^\d{1,4}(\.\d{1,2})?( B| KB| MB| GB| TB)$/],
  ['count', /^\d{1,12}$/],
  ['instructions', /^\d{1,9}(\.\d\d)?$/],
] as const)('the quick way through a table of %s gives what the general one does', (unit, usual) => {
  const metrics = ['avg', 'p95', 'total'];
  const mostly = (pattern: RegExp) => fc.oneof({ weight: 12, arbitrary: fc.stringMatching(pattern) }, odd);
  const value = mostly(usual);
  const row = fc
    .record({ name: fc.string(), avg: value, p95: value, total: value, percent_total: mostly(/^\d{1,3}\.\d\d%$/) })
    .chain((fields) => fc.shuffledSubarray(Object.entries(fields), { minLength: 4 }))
    .map((fields): Row => Object.fromEntries(fields));
  // One reader for all, because rows share what it has learnt about rounding.
  const reader = readerOf(metrics, unit);
  let taken = 0;
  fc.assert(
    fc.property(row, (fields) => {
      const values = reader.valuesIn(fields);
      if (!values) return;
      taken++;
      expect(values).toEqual(generally(fields, metrics, unit));
    }),
    { seed: 1, numRuns: 2000 },
  );
  expect(taken).toBeGreaterThan(500);
});

test.each([17, 30, 400])('a row with %i metrics never gets the rounding of another', (count) => {
  const metrics = Array.from({ length: count }, (_, index) => `m${index}`);
  const reader = readerOf(metrics, 'bytes');
  for (const first of ['1.5 KB', '1.5 MB', '1 B']) {
    const row = { ...Object.fromEntries(metrics.map((name) => [name, '2.0 KB'])), m0: first, percent_total: '1%' };
    const expected = generally(row, metrics, 'bytes');
    expect([undefined, expected]).toContainEqual(reader.valuesIn(row));
  }
});
