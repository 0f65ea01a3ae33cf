import { expect, test } from 'vitest';
import { allowancesOf } from '../../../server/src/tuning/baseline';
import { gated, policyOf, runOf, timed } from '../../support/judging';

const taking = (time: number) => runOf('criterion', { 'benchmarks.timing': [timed('a', time)] });

test.each([
  ['avg', 150],
  ['ops_per_sec', 1e9 / 150],
])('the limit shown for %s is where the judge draws it', (metric, limit) => {
  const gate = `[benchmarks.timing]\nmetrics = ["${metric}"]\nmin_change = "50 ns"`;
  expect(allowancesOf(taking(100), policyOf(gate, 'gate'))[0]?.limits).toMatchObject([
    { limit: expect.closeTo(limit), strict: false },
  ]);
  expect([150, 151].map((time) => gated(gate, taking(100), taking(time)).verdict.regressions)).toEqual([0, 1]);
});
