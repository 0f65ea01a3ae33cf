import fc from 'fast-check';
import { expect, test } from 'vitest';
import { InputError } from '../../../server/src/common/input-error';
import { findingsOf } from '../../../server/src/judge/findings';
import { judge, passes } from '../../../server/src/judge/judge';
import type { Judgement } from '../../../server/src/judge/model';
import { matches } from '../../../server/src/policy/pattern';
import { renderMarkdown } from '../../../server/src/render/markdown';
import { readSavedComparison } from '../../../server/src/tools/saved-comparison/read';
import {
  allocations,
  bodyOf,
  fn,
  gated,
  judged,
  listing,
  policyOf,
  reportOf,
  runOf,
  savedAndLoaded,
  timed,
} from '../../support/judging';

const SEEDED = { seed: 20_261_225, numRuns: 200 };
const KEYS = ['a::f', 'a::g', 'b::f', 'b::h', '__proto__', 'x | y'];
const pattern = fc.constantFrom(...KEYS, 'a::*', '*::f', '*');
const amount = fc.oneof(fc.integer({ min: 0, max: 12 }), fc.integer({ min: 90, max: 160 }));

const rows = (units: readonly string[]) =>
  fc.uniqueArray(
    fc
      .tuple(fc.constantFrom(...KEYS), amount, amount, fc.constantFrom(...units), fc.nat(5), fc.nat(4))
      .map(([name, avg, total, unit, calls, share]) =>
        fn(name, `${avg}${unit}`, { total: `${total}${unit}`, calls, percent_total: `${share}.00%` }),
      ),
    { selector: ({ name }) => name },
  );
const report = fc.tuple(rows([' B', '.0 KB']), rows([' ns', '.25 µs']), fc.nat(1)).map(([alloc, timing, hidden]) => ({
  ...allocations(alloc, { total_count: alloc.length + hidden }),
  functions_timing: listing(timing),
}));
const reports = fc.array(report, { minLength: 2, maxLength: 3 });

const settings = fc.record({
  threshold: fc.integer({ min: 0, max: 120 }),
  floor: fc.nat(3),
  calls: fc.nat(3),
  ignore: fc.uniqueArray(pattern, { maxLength: 2 }),
  metrics: fc.subarray(['avg', 'total', 'p95', 'p99'], { minLength: 1 }),
});
type Settings = typeof settings extends fc.Arbitrary<infer T> ? T : never;

function policyText({ threshold, floor, calls, ignore, metrics }: Settings): string {
  const keys = `judged = true\nmin_percent_change = ${threshold}\nmin_calls = ${calls}\nignore = ${JSON.stringify(ignore)}\nmetrics = ${JSON.stringify(metrics)}`;
  return `pr_check = "fail"\n[functions]\nmin_percent_total = ${floor}\n[functions.alloc]\nfail_check = true\n${keys}\n[functions.timing]\n${keys}\n`;
}
const budget = fc
  .tuple(pattern, amount)
  .map(([match, limit]) => `[[functions.budgets]]\nmatch = "${match}"\nalloc = { avg = "${limit} B" }\n`);

function regressions(judgement: Judgement): string[] {
  return findingsOf(judgement).flatMap((finding) =>
    finding.kind === 'regression' ? `${finding.section.rules.spec.id} ${finding.row.pair.key}` : [],
  );
}

test('a run against itself has no finding', () => {
  fc.assert(
    fc.property(report, settings, (run, chosen) => {
      const judgement = judged(policyText(chosen), run, run);
      expect([findingsOf(judgement), judgement.verdict.improvements]).toEqual([[], 0]);
    }),
    SEEDED,
  );
});

test('raising a threshold or adding an ignore never adds a regression', () => {
  let seen = 0;
  fc.assert(
    fc.property(reports, settings, fc.nat(50), pattern, (runs, chosen, raise, ignored) => {
      const before = regressions(judged(policyText(chosen), ...runs));
      seen += before.length;
      for (const laxer of [
        { threshold: chosen.threshold + raise },
        { ignore: [...new Set([...chosen.ignore, ignored])] },
      ]) {
        expect(before).toEqual(
          expect.arrayContaining(regressions(judged(policyText({ ...chosen, ...laxer }), ...runs))),
        );
      }
    }),
    SEEDED,
  );
  expect(seen).toBeGreaterThan(50);
});

test('our --full JSON loads back to the same judgement, under the same policy or another', () => {
  fc.assert(
    fc.property(reports, settings, settings, budget, (runs, first, second, rule) => {
      const saved = savedAndLoaded(judged(policyText(first) + rule, ...runs), 'all');
      for (const text of [policyText(first) + rule, policyText(second)]) {
        const [again, direct] = [judge(saved, policyOf(text)), judged(text, ...runs)].map((judgement) => {
          const { head: _, base: __, recorded_verdict: ___, ...body } = bodyOf(judgement, { rows: 'all' });
          return body;
        });
        expect(again).toEqual(direct);
      }
    }),
    SEEDED,
  );
});

test('a findings-only body gives the verdict of the reports, or has a problem', () => {
  let answered = 0;
  fc.assert(
    fc.property(reports, settings, fc.nat(30), fc.option(settings), budget, (runs, first, raise, other, rule) => {
      const text = policyText(other ?? { ...first, threshold: first.threshold + raise }) + rule;
      const preview = judge(savedAndLoaded(judged(policyText(first) + rule, ...runs), 'findings'), policyOf(text));
      if (preview.problems.length > 0) return;
      answered++;
      const direct = judged(text, ...runs);
      expect([regressions(preview), preview.verdict.budgetsBroken, passes(preview)]).toEqual([
        regressions(direct),
        direct.verdict.budgetsBroken,
        passes(direct),
      ]);
    }),
    { ...SEEDED, numRuns: 1500 },
  );
  expect(answered).toBeGreaterThan(50);
});

test("a gate's JSON keeps bounds and every baseline", () => {
  const entry = fc
    .tuple(fc.constantFrom(...KEYS), fc.integer({ min: 50, max: 200 }), fc.nat(30))
    .map(([key, avg, margin]) => timed(key, avg, avg - margin, avg + margin));
  const run = fc
    .uniqueArray(entry, { selector: ({ key }) => key, minLength: 4 })
    .map((entries) => runOf('criterion', { 'benchmarks.timing': entries }));
  fc.assert(
    fc.property(fc.array(run, { minLength: 2, maxLength: 3 }), fc.constantFrom('findings', 'all'), (runs, listed) => {
      const first = gated('[benchmarks.timing]', ...runs);
      expect(judge(savedAndLoaded(first, listed), first.policy).verdict).toEqual(first.verdict);
    }),
    SEEDED,
  );
});

test('a pattern matches what the same regular expression would', () => {
  const text = (...letters: string[]) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 7 });
  fc.assert(
    fc.property(text('a', 'b', '*'), text('a', 'b'), (glob, key) => {
      expect(matches(glob, key)).toBe(new RegExp(`^${glob.replaceAll('*', '.*')}$`).test(key));
    }),
    { ...SEEDED, numRuns: 5000 },
  );
});

/** Copies of a document, each with one value replaced. */
function* damaged(value: unknown, replacement: unknown, path = ''): Generator<[string, unknown]> {
  yield [path, replacement];
  if (typeof value !== 'object' || value === null) return;
  for (const [key, inner] of Object.entries(value)) {
    for (const [at, copy] of damaged(inner, replacement, `${path}.${key}`)) {
      yield [at, Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: copy })];
    }
  }
}

const GARBAGE = ['garbage', '', -1, true, [], {}, null, undefined];
const STRICT = '[functions.alloc]\nmetrics = ["avg"]';
const [BEFORE, AFTER] = [allocations({ f: 100, g: 1 }), allocations({ f: 900, g: 1 })];

function outcomeOf(judging: () => Judgement): 'refused' | 'failed' | 'remarked' | 'silent' {
  try {
    const judgement = judging();
    renderMarkdown(reportOf(judgement));
    bodyOf(judgement, { rows: 'all' });
    return !passes(judgement)
      ? 'failed'
      : judgement.notes.length + judgement.warnings.length > 0
        ? 'remarked'
        : 'silent';
  } catch (error) {
    if (error instanceof InputError) return 'refused';
    throw error;
  }
}

test('no damage to one field of a report hides its regression silently', () => {
  const silent = GARBAGE.flatMap((garbage) =>
    [...damaged(AFTER, garbage)]
      .filter(([, head]) => outcomeOf(() => judged(STRICT, BEFORE, head as never)) === 'silent')
      .map(([at]) => at),
  );
  expect(silent).toEqual([]);
});

test.each([
  ['ours', {}],
  ["hotpath's", { lens: undefined }],
])('no damage to one field of a comparison, %s, hides its regression silently', (_, change) => {
  const body = { ...bodyOf(judged(STRICT, BEFORE, AFTER)), ...change };
  const silent = GARBAGE.flatMap((garbage) =>
    [...damaged(body, garbage)]
      .filter(([, copy]) =>
        [policyOf(STRICT), undefined].some(
          (policy) => outcomeOf(() => judge(readSavedComparison(copy), policy)) === 'silent',
        ),
      )
      .map(([at]) => `${at} = ${JSON.stringify(garbage)}`),
  );
  // -1 is a readable change, and a readable value of ours.
  expect(silent.filter((damage) => !/(change_percent|metrics\.avg|\.share|\.count) = -1$/.test(damage))).toEqual([]);
});
