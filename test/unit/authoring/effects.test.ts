import { describe, expect, test } from 'vitest';
import { effectsOf, fitOnLine } from '../../../server/src/authoring/effects';
import { matchesAt } from '../../../server/src/authoring/evidence';
import { judge } from '../../../server/src/judge/judge';
import type { Policy } from '../../../server/src/policy/model';
import type { Comparison } from '../../../server/src/results/comparison';
import { pairRuns } from '../../../server/src/results/pair';
import { compared, entry, findingsOnly, policyOf, run, table } from './results';

const alloc = (sizes: readonly number[], more = {}) =>
  table('functions.alloc', [...sizes.map((size, index) => entry(`app::f${index}`, size)), entry('tiny', 1, 0.1)], more);
const results = compared([alloc([200, 300, 50, 100])], [alloc([100, 100, 100, 100])]);
const truncated = compared([alloc([100], { coverage: { included: 2, total: 9 } })]);

const judged = (policy: Policy, comparisons: readonly Comparison[]) =>
  comparisons.map((comparison, index) => ({ name: `b${index}`, judgement: judge(comparison, policy) }));

function check(kind: string, written: string | Policy, ...comparisons: Comparison[]): string[] {
  const policy = typeof written === 'string' ? policyOf(written) : written;
  return effectsOf(policy, judged(policy, comparisons))
    .filter((effect) => effect.kind === kind)
    .map(({ span, text }) => `${policy.text.slice(span.start, span.end)} ${text}`);
}

describe('a section', () => {
  test('counts its outcomes', () => {
    expect(check('section', '[functions.alloc]', results)).toEqual([
      '[functions.alloc] 2 regressions, 1 improvement, 1 below the floor, 1 unchanged',
    ]);
    expect(check('section', '[functions.alloc]\njudged = false\nmin_percent_change = 150', results)).toEqual([
      '[functions.alloc] 1 regression, 1 below the floor, 3 unchanged (not judged)',
    ]);
  });

  test.each([
    [compared([]), 'not compared: the run did not measure it; build with the `hotpath-alloc` feature'],
    [pairRuns(run([alloc([1])]), []), 'not compared: there is no baseline'],
    [compared([alloc([1])], []), 'not compared: the baseline did not measure it'],
    [compared([alloc([1], { mode: 'alloc-count' })], [alloc([1], { mode: 'alloc-bytes' })]), 'profiling modes differ'],
    [findingsOnly(compared([])), 'does not hold this section'],
    [findingsOnly(results), 'the rest needs --full'],
  ])('says what stands in its way: %#', (comparison, reason) => {
    expect(check('section', '[functions.alloc]', comparison)[0]).toContain(reason);
  });

  test('names each benchmark, and passes over those of other tools', () => {
    const k6 = compared([table('load.timing', ['all'])], undefined, 'k6');
    expect(check('section', policyOf('[load.timing]\nmetrics = ["p95"]\n[quic.flow]', 'gate'), results, k6)).toEqual([
      '[load.timing] b1: 1 unchanged',
      '[quic.flow] does not apply to the loaded results',
    ]);
  });
});

describe('a pattern', () => {
  const text = '[functions]\nignore = ["app::*", "tiny", "nope"]\n[sql]\nignore = ["x"]';

  test('counts an entry once, whatever the number of sections', () => {
    const both = compared([table('functions.timing', ['app::f0', 'app::g']), alloc([1])]);
    expect(check('pattern', text, both)).toEqual([
      '"app::*" matches 2 entries',
      '"tiny" matches 1 entry',
      '"nope" matches nothing',
    ]);
  });

  test.each([truncated, findingsOnly(compared([alloc([1])]))])(
    'claims no more than partial results show',
    (partial) => {
      expect(check('pattern', text, partial)).toEqual([
        '"app::*" matches at least 1 entry',
        '"tiny" matches 1 entry',
        '"nope" matches none of the listed entries',
      ]);
    },
  );

  test('leads to its entries', () => {
    const policy = policyOf(text);
    const found = matchesAt(policy, text.indexOf('tiny'), judged(policy, [results, truncated]));
    expect(found?.entries.map(({ benchmark, entry }) => `${benchmark} ${entry.key}`)).toEqual(['b0 tiny', 'b1 tiny']);
    expect(matchesAt(policy, 0, judged(policy, [results]))).toBeUndefined();
  });
});

test.each([
  ['app::f0', 'alloc.avg = "250 B"', '"250 B" measured 200 B, headroom 50 B (20%)'],
  ['app::f0', 'alloc.avg = "200 B"', '"200 B" measured 200 B, at the limit'],
  ['app::f0', 'alloc.avg = "0 B"', '"0 B" measured 200 B, over by 200 B'],
  ['app::*', 'alloc.avg = "150 B"', '"150 B" measured 300 B, over by 150 B (100%); worst of 4: app::f1'],
  ['app::f0', 'calls.min = 20', '20 measured 10, under by 10 (50%)'],
])('a limit on %s: %s', (match, limit, expected) => {
  expect(check('limit', `[[functions.budgets]]\nmatch = "${match}"\n${limit}`, results)).toEqual([expected]);
});

test.each([
  [80, ['measured 200 B, headroom 50 B (20%)', 'measured 10, under by 10 (50%)']],
  [43, ['200 B, 20% spare', '10, 50% under']],
  [12, ['200 B', '10 ✗']],
  [5, ['2 figures: hover to read']],
])('limits on one line fit in %i characters, and keep their full text for a tooltip', (room, expected) => {
  const policy = policyOf('[[functions.budgets]]\nmatch = "app::f0"\nalloc.avg = "250 B"\ncalls.min = 20');
  const limits = effectsOf(policy, judged(policy, [results])).filter(({ kind }) => kind === 'limit');
  const hints = fitOnLine(limits, room);
  expect(hints.map(({ label }) => label)).toEqual(expected);
  expect(hints.map(({ tooltip }) => tooltip).join('\n')).toBe(limits.map(({ text }) => text).join('\n'));
});
