import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { judgeRow } from '../../../server/src/judge/row';
import { judgedMetrics } from '../../../server/src/judge/section';
import { steadyJudge } from '../../../server/src/judge/steady-rows';
import { allocations, bodyOf, fn, judged } from '../../support/judging';

vi.mock('../../../server/src/judge/steady-rows', { spy: true });

const size = fc.constantFrom('0 B', '100 B', '101 B', '110 B', '128 B', '129 B', '71 B', '1.0 KB', '1.1 KB', '-', '?');
const rows = fc.uniqueArray(
  fc
    .tuple(fc.constantFrom('a::f', 'a::g', 'b::f'), size, size, fc.option(fc.nat(4)), fc.nat(3))
    .map(([name, avg, total, calls, share]) => fn(name, avg, { total, calls, percent_total: `${share}.00%` })),
  { selector: ({ name }) => name, minLength: 2 },
);
const policy = fc
  .tuple(fc.constantFrom(0, 10, 29, 200), fc.nat(2), fc.nat(3), fc.subarray(['avg', 'total'], { minLength: 1 }))
  .map(
    ([threshold, floor, calls, metrics]) => `[functions]
min_percent_total = ${floor}
ignore = ["b::*"]
[functions.alloc]
min_percent_change = ${threshold}
min_calls = ${calls}
metrics = ${JSON.stringify(metrics)}
`,
  );

test('a steady row is judged as any other would be', () => {
  const seen = new Set<string>();
  fc.assert(
    fc.property(policy, rows, rows, (text, base, head) => {
      const { sections } = judged(text, allocations(base), allocations(head));
      for (const { rules, paired, metrics, rows } of sections) {
        const context = { rules, paired, metrics: judgedMetrics(rules, metrics), cellsUnlisted: false };
        for (const row of rows.filter(({ isSteady }) => isSteady)) {
          seen.add(row.outcome);
          expect(row).toEqual({ ...judgeRow(context, row.pair, row.ignoredBy), isSteady: true });
        }
      }
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect([...seen].sort()).toEqual(['below_floor', 'ignored', 'too_few_calls', 'unchanged']);
});

test('no finding or notice is lost because steady rows are not reviewed', () => {
  const warned = new Set<string>();
  fc.assert(
    fc.property(policy, rows, rows, (text, base, head) => {
      const judge = () => judged(text, allocations(base), allocations(head));
      const quick = judge();
      vi.mocked(steadyJudge).mockReturnValueOnce(() => undefined);
      const thorough = judge();
      expect(thorough.sections.flatMap(({ rows }) => rows).filter(({ isSteady }) => isSteady)).toEqual([]);
      expect(bodyOf(quick, { rows: 'all' })).toEqual(bodyOf(thorough, { rows: 'all' }));
      expect(quick.notes).toEqual(thorough.notes);
      for (const { code } of thorough.warnings) warned.add(code);
    }),
    { seed: 1, numRuns: 1500 },
  );
  expect(warned).toContain('more-calls');
});
