import { expect, test } from 'vitest';
import { findingsOf } from '../../../server/src/judge/findings';
import { passes } from '../../../server/src/judge/judge';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { allocations, fn, judged, judgedRuns, listing } from '../../support/judging';

const ALLOC = '[functions.alloc]\n';
const BUDGETS = {
  none: '',
  hold: '[[functions.budgets]]\nmatch = "f"',
  broken: '[[functions.budgets]]\nmatch = "gone"',
};
const [BASE, WORSE, BETTER] = [allocations({ f: 100 }), allocations({ f: 200 }), allocations({ f: 10 })];

test('a function counts once in each judged section, and not in the others', () => {
  const report = (n: number) => ({
    ...allocations({ f: n, g: 1000 / n }),
    functions_timing: listing([fn('f', `${n} ns`)]),
  });
  const verdictOf = (policy: string) => judged(policy, report(10), report(100)).verdict;
  expect(verdictOf(`${ALLOC}[functions.timing]`)).toMatchObject({ regressions: 1, improvements: 1, regressed: true });
  expect(verdictOf(`${ALLOC}[functions.timing]\njudged = true`).regressions).toBe(2);
  const advisory = judged('[functions.timing]', report(10), report(100));
  expect([advisory.sections[0]?.counts.regression, findingsOf(advisory), passes(advisory)]).toEqual([1, [], true]);
});

test.each([
  ['no regression', [BASE, BASE], [true, true, false]],
  ['a regression', [BASE, WORSE], [false, false, false]],
  ['no baseline', [BASE], [false, true, false]],
])('with %s, it passes as hotpath does without rules, with held ones and with a broken one', (_, reports, expected) => {
  expect(Object.values(BUDGETS).map((budget) => passes(judged(ALLOC + budget, ...reports)))).toEqual(expected);
});

test.each([
  ['off', ['none', 'none', 'none', 'none']],
  ['report', ['neutral', 'neutral', 'success', 'neutral']],
  ['fail', ['failure', 'neutral', 'success', 'neutral']],
  ['failures_only', ['failure', 'none', 'none', 'none']],
])('pr_check = %s for a blocking finding, another finding, a clean run and nothing judged', (mode, expected) => {
  const policy = `pr_check = "${mode}"\n${ALLOC}`;
  const judgements = [
    judged(`${policy}fail_check = true`, BASE, WORSE),
    judged(policy, BASE, WORSE),
    judged(policy, BASE, BASE),
    judged(policy, BASE),
  ];
  expect(judgements.map(({ check }) => check)).toEqual(expected);
  expect(judgements.map((judgement) => passes(judgement, { check: true }))).toEqual([
    expected[0] !== 'failure',
    true,
    true,
    false,
  ]);
});

test('a broken budget blocks unless its rule says otherwise, and counts either way', () => {
  const [blocking, lenient] = ['', '\nfail_check = false'].map((more) =>
    judged(`pr_check = "fail"\n${BUDGETS.broken}${more}`, BASE),
  );
  expect([blocking?.check, lenient?.check, lenient?.verdict.budgetsBroken]).toEqual(['failure', 'neutral', 1]);
});

test('on_change comments on a regression, an improvement or a broken budget, but not on added rows', () => {
  const onChange = `pr_comment = "on_change"\n${ALLOC}`;
  const comments = [WORSE, BETTER, BASE, allocations({ f: 100, added: 5 })].map(
    (head) => judged(onChange, BASE, head).comments,
  );
  expect(comments).toEqual([true, true, false, false]);
  expect([judged(onChange + BUDGETS.broken, BASE, BASE).comments, judged(ALLOC, BASE, BASE).comments]).toEqual([
    true,
    true,
  ]);
});

test('with no policy, or one that names nothing, nothing is judged', () => {
  expect(passes(judgedRuns(undefined, readHotpathReport(BASE), readHotpathReport(BASE)))).toBe(false);
  expect(passes(judged('# Nothing yet.', BASE, BASE))).toBe(false);
});
