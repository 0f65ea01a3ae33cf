import { expect, test } from 'vitest';
import { driftText } from '../../../server/src/render/baseline';
import { withDrift } from '../../../server/src/tuning/drift';
import { policyOf, runOf, timed } from '../../support/judging';

test.each([
  ['', 'b: 1 regression since'],
  ['min_percent_change = 500', 'b: 0 regressions since'],
  ['judged = false', 'b: not judged'],
  ['ignore = ["*"]', 'b: not judged'],
  ['min_calls = 99', 'b: not judged'],
])('the headline of a doubling under `%s` is "%s"', (rule, headline) => {
  const versions = [100, 200].map((avg) => ({ run: runOf('criterion', { 'benchmarks.timing': [timed('a', avg)] }) }));
  const drifts = withDrift(versions, policyOf(`[benchmarks.timing]\n${rule}`, 'gate')).map(([, drift]) => drift);
  expect(driftText('b', drifts, []).split('\n')[0]).toContain(headline);
});

test('a long name has a line to itself, and its figures follow on the next', () => {
  const key = 'a'.repeat(70);
  const versions = [100, 200].map((avg) => ({ run: runOf('criterion', { 'benchmarks.timing': [timed(key, avg)] }) }));
  const drifts = withDrift(versions, policyOf('[benchmarks.timing]', 'gate')).map(([, drift]) => drift);
  expect(driftText('b', drifts, [])).toMatch(/a{70}\n +avg +100 ns +200 ns/);
});
