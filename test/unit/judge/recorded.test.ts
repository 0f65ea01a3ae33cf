import { describe, expect, test } from 'vitest';
import { messagesOf, problem } from '../../../server/src/common/notice';
import { findingsOf } from '../../../server/src/judge/findings';
import { judge, passes } from '../../../server/src/judge/judge';
import { verdictText } from '../../../server/src/render/summary';
import { readSavedComparison } from '../../../server/src/tools/saved-comparison/read';
import {
  allocations,
  asFromCloud,
  bodyOf,
  fn,
  judged,
  listing,
  outcomes,
  policyOf,
  problemsOf,
  savedAndLoaded,
} from '../../support/judging';

const ALLOC = '[functions.alloc]\n';
const report = (a: number, b: number, c: number, d: number) => ({
  ...allocations([
    fn('a', `${a} B`),
    fn('b', `${b} B`),
    fn('c', `${c} B`),
    fn('d', `${d} B`),
    fn('tiny', `${a} B`, { percent_total: '1.00%' }),
  ]),
  functions_timing: listing([fn('a', `${a} ns`)]),
});
const inCi = (policy = ALLOC) => judged(policy, report(1100, 1100, 1100, 1100), report(2200, 1430, 1375, 1210));
const budget = (match: string, limit: string) =>
  `[[functions.budgets]]\nmatch = "${match}"\nalloc = { avg = "${limit}" }\n`;

describe.each([
  ["hotpath's", asFromCloud],
  ['our', savedAndLoaded],
])('%s comparison', (_, save) => {
  const preview = (policy: string, rows: 'findings' | 'all' = 'findings', before = ALLOC) =>
    judge(save(inCi(before), rows), policyOf(policy));

  test('is repeated as recorded when no policy applies, and then cannot answer for the check', () => {
    const judgement = judge(save(inCi(), 'findings'), undefined);
    expect([verdictText(judgement), findingsOf(judgement).length, passes(judgement, { check: true })]).toEqual([
      '3 regressions',
      3,
      false,
    ]);
  });

  test('previews an ignore and a higher threshold beside the recorded verdict', () => {
    const judgement = preview(`${ALLOC}ignore = ["a"]\nmin_percent_change = 30`);
    expect(outcomes(judgement)).toEqual({ a: 'ignored', b: 'regression', c: 'unchanged' });
    expect([verdictText(judgement), judgement.problems]).toEqual(['3 regressions in CI, 1 with this policy', []]);
    expect(judgement.sections[0]?.counts).toMatchObject({ unchanged: 2, below_floor: 1 });
  });

  test.each([
    ['a lower threshold', `${ALLOC}min_percent_change = 5`, ALLOC],
    ['another metric', `${ALLOC}metrics = ["p95"]`, ALLOC],
    ['no floor', `[functions]\nmin_percent_total = 0\n${ALLOC}`, ALLOC],
    ['an ignore taken away', ALLOC, `${ALLOC}ignore = ["a"]`],
    ['judging a section that was not', `${ALLOC}[functions.timing]\njudged = true`, `${ALLOC}[functions.timing]`],
    ['a new budget', ALLOC + budget('d', '1 KB'), ALLOC],
    ['a tighter budget', ALLOC + budget('d', '1 KB'), ALLOC + budget('d', '9 KB')],
  ])('needs --full for %s, and then answers as the reports would', (_name, policy, before) => {
    expect(problemsOf(preview(policy, 'findings', before))).toEqual([expect.stringContaining('`--full`')]);
    expect(preview(policy, 'all', before).verdict).toEqual(inCi(policy).verdict);
  });

  test('cannot answer for a judged section that it does not hold', () => {
    expect(problemsOf(preview(`${ALLOC}[functions.timing]\njudged = true`))).toEqual([
      expect.stringContaining('does not hold this section'),
    ]);
  });

  test('answers a new budget on a row that it lists', () => {
    expect(preview(ALLOC + budget('a', '1 KB')).verdict).toMatchObject({ budgetsBroken: 1, invalid: 0 });
  });

  test('keeps a broken budget, and lets it be raised', () => {
    const before = ALLOC + budget('a', '1 KB');
    expect(preview(before, 'findings', before).verdict).toMatchObject({ budgetsBroken: 1, invalid: 0 });
    expect(preview(ALLOC + budget('a', '3 KB'), 'findings', before).verdict).toMatchObject({
      budgetsBroken: 0,
      invalid: 0,
    });
  });
});

test('a body that knows its policy vouches for the budgets that held, and sees any lower floor', () => {
  const policy = ALLOC + budget('*', '9 KB');
  const saved = savedAndLoaded(inCi(policy), 'findings');
  expect(judge(saved, policyOf(policy)).verdict).toEqual(inCi(policy).verdict);
  expect(problemsOf(judge(saved, policyOf(`[functions]\nmin_percent_total = 1.9\n${policy}`)))).toEqual([
    expect.stringContaining('a lower `min_percent_total`'),
  ]);
});

describe("hotpath's display strings", () => {
  test('are not used to compute a change', () => {
    // Both sides show as 1.1 KB.
    const judgement = judged(`${ALLOC}min_percent_change = 2`, allocations({ f: 1100 }), allocations({ f: 1140 }));
    expect(outcomes(judge(asFromCloud(judgement, 'all'), policyOf(`${ALLOC}min_percent_change = 3`))).f).toBe(
      'regression',
    );
  });

  test('do not turn a change just under the recorded threshold into a regression', () => {
    const judgement = judged(ALLOC, allocations({ f: 100_000 }), allocations({ f: 119_999 }));
    expect(outcomes(judge(asFromCloud(judgement, 'all'), policyOf(ALLOC))).f).toBe('unchanged');
  });

  test('cannot settle a limit that lies within their rounding', () => {
    expect(problemsOf(judge(asFromCloud(inCi(), 'all'), policyOf(ALLOC + budget('d', '1230 B'))))).toEqual([
      expect.stringContaining('--precise'),
    ]);
  });

  test('say that rows were set aside by settings that the body does not state', () => {
    expect(messagesOf(judge(asFromCloud(inCi(), 'findings'), policyOf(ALLOC)).notes)).toEqual([
      expect.stringContaining('CI left out 1 row'),
    ]);
  });
});

describe('a body from a later hotpath', () => {
  const cloudBody = () => ({ ...bodyOf(inCi()), lens: undefined });

  test('may have unknown fields and outcomes', () => {
    const body = cloudBody();
    Object.assign(body.result.sections[0].rows[0], { outcome: 'flaky', colour: 'red' });
    expect(outcomes(judge(readSavedComparison({ ...body, schedule: {} }), undefined)).a).toBe('inconclusive');
  });

  test('does not pass when its regressions are in a section that we do not know', () => {
    const body = cloudBody();
    body.result.sections.push({ ...body.result.sections[0], resource: 'gpu' });
    body.verdict.regressions = 6;
    expect(problemsOf(judge(readSavedComparison(body), policyOf(`${ALLOC}ignore = ["*"]`)))).toEqual([
      expect.stringContaining('6 regressions, of which 3'),
    ]);
  });
});

test('a body in a later format of ours, or with a damaged field, is refused with the cause', () => {
  const body = bodyOf(inCi());
  expect(() => readSavedComparison({ ...body, lens: { version: 2 } })).toThrow('format version 2, so update');
  expect(() => readSavedComparison({ ...body, verdict: { ...body.verdict, regressed: 'no' } })).toThrow(
    '`verdict.regressed`',
  );
});

test('a column that hotpath could not read is a problem, as it is in the reports', () => {
  const { lens: _, ...body } = bodyOf(judged(ALLOC, allocations({ a: 100 }), allocations({ a: 100 })), { rows: 'all' });
  const [row] = body.result.sections[0].rows;
  Object.assign(row, {
    unreadable: ['avg'],
    cells: row.cells.filter(({ column }: { column: string }) => column !== 'avg'),
  });
  expect(problemsOf(judge(readSavedComparison(body), policyOf(ALLOC)))).toEqual([
    expect.stringContaining('`avg` that cannot be read'),
  ]);
});

test('a repeated verdict does not pass beside a file that could not be read', () => {
  const clean = savedAndLoaded(judged(ALLOC, allocations({ a: 100 }), allocations({ a: 100 })), 'all');
  const notices = [problem('unreadable-file', 'other.json: it is cut off.')];
  expect([clean, { ...clean, notices }].map((comparison) => passes(judge(comparison, undefined)))).toEqual([
    true,
    false,
  ]);
});

test('an ignored entry that is listed twice does not escape its budget', () => {
  const twice = allocations([fn('a', '1 B'), fn('b', '9 KB'), fn('b', '9 KB')]);
  const ignoring = '[functions]\nignore = ["b"]\n';
  expect(problemsOf(judged(ignoring + ALLOC, twice, twice))).toEqual([]);
  expect(problemsOf(judged(ignoring + budget('*', '1 KB'), twice))).toEqual([
    expect.stringContaining('more than once'),
  ]);
});
