import { readdirSync, utimesSync } from 'node:fs';
import { resolve } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { MACHINES, simulated } from '../../../bench/data/machine';
import { starterText } from '../../../server/src/authoring/starter';
import { judge } from '../../../server/src/judge/judge';
import type { Run } from '../../../server/src/results/model';
import { pairRuns } from '../../../server/src/results/pair';
import { selectBenchmark } from '../../../server/src/service/select';
import { readHotpathReport } from '../../../server/src/tools/hotpath/report';
import { fn, judged, listing, policyOf } from '../../support/judging';
import { TestWorkspace } from '../../support/lsp-workspace';

const SEED = 20_261_227;

describe('warnings are rare', () => {
  /** The same work on a machine that is 1% slower. */
  const remeasured = (run: Run): Run => ({
    ...run,
    tables: run.tables.map((table) => ({
      ...table,
      entries: table.entries.map((entry) => ({
        ...entry,
        metrics: Object.fromEntries(Object.entries(entry.metrics).map(([name, value]) => [name, value * 1.01])),
      })),
    })),
  });
  const examples = readdirSync('examples').filter((name) => name !== 'ci' && !name.endsWith('.md'));

  test.each(examples)('a harmless change in the %s example is plainly passed', async (example) => {
    const { comparison, policy } = (await selectBenchmark(resolve('examples', example), {})).judgement;
    const [base = comparison.head] = comparison.baselines;
    const { state, warnings, problems } = judge(pairRuns(remeasured(base), [base]), policy);
    expect([state, warnings, problems]).toEqual(['passed', [], []]);
  });

  test.each([1, 2])(
    "so are 90% of runs of 50 unchanged benchmarks with a laptop's noise, against %d baselines",
    (bases) => {
      const measure = simulated(MACHINES.laptop, SEED);
      const times = Array(50).fill(0.01);
      const gate = policyOf(starterText('gate', pairRuns(measure(times), [])), 'gate');
      const states = Array.from({ length: 50 }, () => {
        const baselines = Array.from({ length: bases }, () => measure(times));
        return judge(pairRuns(measure(times), baselines), gate).state;
      });
      expect(states.filter((state) => state === 'passed').length).toBeGreaterThanOrEqual(45);
    },
  );
});

const SECTIONS = ['functions_timing', 'functions_alloc'] as const;
type Section = (typeof SECTIONS)[number];
type Profiled = { name: string; calls: number } & Record<Section, number>;

/** A side before it is written: its functions, and what its report will lack. */
interface Side {
  readonly functions: readonly Profiled[];
  readonly limit?: number;
  readonly lacks?: Section;
  readonly minute: number;
}

function report({ functions, limit, lacks, minute }: Side) {
  const table = (section: Section, unit: string) => {
    const total = (each: Profiled) => each[section] * each.calls;
    const whole = functions.reduce((sum, each) => sum + total(each), 0);
    const rows = functions
      .toSorted((a, b) => total(b) - total(a))
      .map((each) =>
        fn(each.name, `${each[section]} ${unit}`, {
          calls: each.calls,
          total: `${total(each)} ${unit}`,
          percent_total: `${((total(each) * 100) / whole).toFixed(2)}%`,
        }),
      );
    return section === lacks ? undefined : listing(rows.slice(0, limit), { total_count: rows.length });
  };
  return {
    type: 'hotpath_report',
    meta: { created_at: new Date(Date.UTC(2026, 0, 1, 0, minute)).toISOString() },
    functions_timing: table('functions_timing', 'ns'),
    functions_alloc: table('functions_alloc', 'B'),
  };
}

const cost = fc.integer({ min: 100, max: 5000 }).map((thousands) => thousands * 1000 + 137);
const program = fc
  .array(fc.record({ calls: fc.constantFrom(1, 10, 20, 50), functions_timing: cost, functions_alloc: cost }), {
    minLength: 2,
    maxLength: 12,
  })
  .map((rows) =>
    rows.map(
      (row, index): Profiled => ({ ...row, name: `app::f${index}`, functions_timing: row.functions_timing + index }),
    ),
  );

/** Head has the baseline's functions with a little noise in their times, and one of them ten times worse. */
const slowdown = fc
  .record({ functions: program, pick: fc.nat(), section: fc.constantFrom(...SECTIONS), inCalls: fc.boolean() })
  .map(({ functions, pick, section, inCalls }) => {
    const victim = pick % functions.length;
    const harmless = functions.map((each) => ({ ...each, functions_timing: each.functions_timing + 3 }));
    const field = inCalls ? 'calls' : section;
    const worse = harmless.map((each, index) => (index === victim ? { ...each, [field]: each[field] * 10 } : each));
    const totals = worse.map((each) => each[section] * each.calls);
    const share = (100 * (totals[victim] ?? 0)) / totals.reduce((sum, total) => sum + total);
    const [base, head]: [Side, Side] = [
      { functions, minute: 0 },
      { functions: worse, minute: 1 },
    ];
    return { base, head, harmless: { ...head, functions: harmless }, victim, share };
  })
  .filter(({ share }) => share >= 2.01);
type Slowdown = typeof slowdown extends fc.Arbitrary<infer T> ? T : never;

const INIT = starterText('policy');

describe('an entry that is ten times worse is never plainly passed', () => {
  const renamed = (side: Side, at: number, name: (old: string) => string): Side => ({
    ...side,
    functions: side.functions.map((each, index) => (index === at ? { ...each, name: name(each.name) } : each)),
  });
  const ACCIDENTS: Record<string, (sides: Slowdown, n: number) => [base: Side, head: Side]> = {
    'no accident': ({ base, head }) => [base, head],
    'its move': ({ base, head, victim }) => [base, renamed(head, victim, (name) => name.replace('::', '::m::'))],
    'its rename': ({ base, head, victim }) => [base, renamed(head, victim, () => 'app::other')],
    'any rename': ({ base, head }, n) => [base, renamed(head, n % head.functions.length, () => 'app::other')],
    'a cut baseline': ({ base, head }, n) => [{ ...base, limit: n }, head],
    'a cut head': ({ base, head }, n) => [base, { ...head, limit: n }],
    'two cut lists': ({ base, head }, n) => [
      { ...base, limit: n },
      { ...head, limit: n },
    ],
    'a section that the baseline lacks': ({ base, head }, n) => [{ ...base, lacks: SECTIONS[n % 2] }, head],
    'a section that head lacks': ({ base, head }, n) => [base, { ...head, lacks: SECTIONS[n % 2] }],
  };

  test('although the same program without it is', () => {
    const property = fc.property(slowdown, ({ base, harmless }) => {
      expect(judged(INIT, report(base), report(harmless)).state).toBe('passed');
    });
    fc.assert(property, { seed: SEED });
  });

  test.each(Object.entries(ACCIDENTS))('with %s', (_, accident) => {
    const policy = policyOf(INIT);
    const property = fc.property(slowdown, fc.integer({ min: 1, max: 12 }), (sides, n) => {
      const [base, head] = accident(sides, n);
      const comparison = pairRuns(readHotpathReport(report(head)), [readHotpathReport(report(base))]);
      expect(judge(comparison, policy).state).not.toBe('passed');
    });
    fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  /** Writes a side as a file of the age that its report states. */
  const save = (workspace: TestWorkspace, file: string, side: Side) => {
    const written = report(side);
    workspace.write({ [file]: JSON.stringify(written) });
    const time = new Date(written.meta.created_at);
    utimesSync(workspace.path(file), time, time);
  };
  const ACCIDENTS_ON_DISK: Record<string, (workspace: TestWorkspace, sides: Slowdown) => void> = {
    'a stale head': (workspace, { harmless }) => save(workspace, '.hotpath/head.json', { ...harmless, minute: -5000 }),
    'a baseline that head overwrote': (workspace, { head }) => save(workspace, '.hotpath/base.json', head),
    'a second, newer pair': (workspace, { base, harmless }) => {
      save(workspace, '.hotpath/other-base.json', { ...base, minute: 2 });
      save(workspace, '.hotpath/other-head.json', { ...harmless, minute: 3 });
    },
    'an edited policy': (workspace, { head, victim }) => {
      workspace.git('init', '--initial-branch=main');
      workspace.git('add', 'hotpath');
      workspace.git('commit', '--message=Add the policy');
      workspace.git('switch', '--create', 'change');
      workspace.write({ 'hotpath/policy.toml': `${INIT}[functions]\nignore = ["${head.functions[victim]?.name}"]\n` });
      workspace.git('commit', '--all', '--message=Ignore it');
    },
  };

  test.each(Object.entries(ACCIDENTS_ON_DISK))('with %s', async (_, accident) => {
    const property = fc.asyncProperty(slowdown, async (sides) => {
      const workspace = new TestWorkspace({ 'hotpath/policy.toml': INIT });
      save(workspace, '.hotpath/base.json', sides.base);
      save(workspace, '.hotpath/head.json', sides.head);
      accident(workspace, sides);
      expect((await selectBenchmark(workspace.root, {})).judgement.state).not.toBe('passed');
    });
    await fc.assert(property, { seed: SEED, numRuns: 6, endOnFailure: true });
  });
});
