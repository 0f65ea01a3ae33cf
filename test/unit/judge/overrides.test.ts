import { describe, expect, test } from 'vitest';
import { answersFor } from '../../../server/src/answers';
import { findingsOf } from '../../../server/src/judge/findings';
import { judge } from '../../../server/src/judge/judge';
import { applyChanges } from '../../../server/src/policy/edits';
import { parsePolicy } from '../../../server/src/policy/parse';
import { explainRow } from '../../../server/src/render/explain';
import { gated, outcomes, policyOf, problemsOf, runOf, savedAndLoaded, timed } from '../../support/judging';
import { check } from '../policy/drawn';

const times = (net: number, cpu: number) =>
  runOf('criterion', { 'benchmarks.timing': [timed('t::net', net), timed('t::cpu', cpu)] });
const [base, head] = [times(100, 100), times(130, 130)];
const TIMING = '[benchmarks.timing]\n';
const override = (match: string, keys: string) =>
  `\n[[benchmarks.overrides]]\nmatch = "${match}"\ntiming = { ${keys} }\n`;
const WIDE = TIMING + override('*::net', 'min_percent_change = 40');
const flagged = (gate: string) => findingsOf(gated(gate, base, head)).map(({ subject }) => subject?.key);

test.each([
  ['min_percent_change = 40', 'unchanged'],
  ['min_change = "50 ns"', 'unchanged'],
  ['min_calls = 11', 'too_few_calls'],
  ['ignore = ["*"]', 'ignored'],
])('%s holds for the matching entry alone', (keys, outcome) => {
  const judgement = gated(TIMING + override('*::net', keys), base, head);
  expect(outcomes(judgement)).toEqual({ 't::net': outcome, 't::cpu': 'regression' });
});

test('the first that matches applies, and the section gives what it leaves out', () => {
  const section = `${TIMING}min_percent_change = 50\n`;
  expect(flagged(section + override('*::net', 'min_percent_change = 5') + override('*', 'judged = false'))).toEqual([
    't::net',
  ]);
  expect(flagged(section + override('*', 'min_calls = 1') + override('*::net', 'min_percent_change = 5'))).toEqual([]);
});

test('judged and fail_check count entry by entry, in either direction', () => {
  const counts = (section: string, keys: string) => {
    const { verdict, blocking } = gated(`${TIMING}${section}\n${override('*::net', keys)}`, base, head);
    return [verdict.regressions, blocking];
  };
  expect(counts('', 'judged = false')).toEqual([1, 1]);
  expect(counts('judged = false', 'judged = true')).toEqual([1, 1]);
  expect(counts('', 'fail_check = false')).toEqual([2, 1]);
  expect(counts('fail_check = false', 'fail_check = true')).toEqual([2, 1]);
});

test('a gate whose overrides judge nothing does not pass', () => {
  expect(gated(TIMING + override('*', 'judged = false'), base, head).state).not.toBe('passed');
});

test('its metrics decide, and one that was not measured is a problem', () => {
  const [section] = gated(TIMING + override('*::net', 'metrics = ["ops_per_sec"]'), base, head).sections;
  expect(section?.rows.map(({ metric }) => metric)).toEqual(['ops_per_sec', 'avg']);
  expect(problemsOf(gated(TIMING + override('*::net', 'metrics = ["max"]'), base, base))).toEqual([
    expect.stringContaining('`max` of `t::net` was not measured'),
  ]);
});

test('the explanation names the override, and points at its threshold', () => {
  const [section] = gated(WIDE, base, head).sections;
  const reason = section?.rows[0] && explainRow(section, section.rows[0]);
  expect(reason?.text).toMatch(/less than `min_percent_change = 40`\. The override for `\*::net` applies to it\.$/);
  expect(reason?.span?.start).toBe(WIDE.indexOf('40'));
});

describe('a saved comparison of findings', () => {
  const saved = savedAndLoaded(gated(WIDE, base, head), 'findings');

  test.each([
    [WIDE, 0],
    [WIDE.replace('40', '50'), 0],
    [WIDE + override('t::cpu', 'min_percent_change = 40'), 0],
    [WIDE.replace('40', '20'), 1],
    [TIMING, 1],
  ])('says when a row that it leaves out could now regress: %#', (gate, problems) => {
    expect(problemsOf(judge(saved, policyOf(gate, 'gate')))).toHaveLength(problems);
  });

  test('is repeated with the same findings', () => {
    const judgement = gated(TIMING + override('*::net', 'judged = false'), base, head);
    expect(findingsOf(judge(savedAndLoaded(judgement, 'all'), undefined))).toHaveLength(1);
  });
});

test('only a gate takes overrides, and they are checked like a section', () => {
  check(`
    [[functions.overrides]]
                ^^^^^^^^^ error: gate-only
  `);
  check(
    `
    [load.timing]
    [[load.overrides]]
    ^^^^^^^^^^^^^^^^^^ error: missing-key
    timing = { min_percent_change = -1 }
                                    ^^ error: out-of-range
    flow = { judged = true }
    ^^^^ warning: override-without-section
  `,
    'gate',
  );
});

test.each([
  [TIMING, TIMING + override('t::net', 'min_percent_change = 31')],
  [TIMING + override('t::net', 'min_percent_change = 20'), TIMING + override('t::net', 'min_percent_change = 31')],
  [
    TIMING + override('t::*', 'min_calls = 2'),
    TIMING + override('t::net', 'min_calls = 2, min_percent_change = 31') + override('t::*', 'min_calls = 2'),
  ],
  [
    'benchmarks = { timing = {}, overrides = [{ match = "*" }] }',
    'benchmarks = { timing = {}, overrides = [{ match = "t::net", timing = { min_percent_change = 31 } }, { match = "*" }] }',
  ],
])('the threshold is raised for one benchmark only: %#', (before, after) => {
  const judgement = gated(before, base, head);
  const pair = judgement.comparison.sections[0]?.pairs[0] ?? expect.unreachable();
  const subject = { kind: 'row', benchmark: 'b', section: 'benchmarks.timing', pair } as const;
  const answers = answersFor(parsePolicy(before, { dialect: 'gate' }), subject, [{ name: 'b', judgement }]);
  const own = answers.find(({ title }) => title.startsWith('Raise the threshold for this benchmark only'));
  expect(applyChanges(before, own?.edits?.() ?? [])).toBe(after);
  expect(flagged(after)).toEqual(['t::cpu']);
});
