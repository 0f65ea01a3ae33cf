import { describe, expect, it } from 'vitest';
import { judge } from '../../../../server/src/judge/judge';
import { parsePolicy } from '../../../../server/src/policy/parse';
import { pairRuns } from '../../../../server/src/results/pair';
import { readRun } from '../../../support/result-files';
import { dotnet, dotnetCase, k6Export, oha, pytest, pytestCase, qlog } from '../../../support/tool-results';

/** From two files and a gate's text to what a user would be told. */
async function check(gate: string, base: unknown, head: unknown) {
  const { policy, problems: errors } = parsePolicy(gate, { dialect: 'gate' });
  if (!policy) throw new Error(errors[0]?.message);
  const { verdict, problems, sections } = judge(pairRuns(await readRun(head), [await readRun(base)]), policy);
  return {
    passes: verdict.judged && !verdict.regressed && problems.length === 0,
    outcomes: sections.flatMap(({ rows }) => rows.map(({ outcome }) => outcome)),
    problems: problems.map(({ message }) => message).join('\n'),
  };
}

const reading = (value: number, unit: string, name = 'load') => [{ name, unit, value }];
const CUSTOM = '[custom.reading]';
const TIMING = '[benchmarks.timing]';

describe('results read and then judged', () => {
  it('are compared in one unit, and never across dimensions', async () => {
    expect(await check(CUSTOM, reading(1, 's'), reading(1001, 'ms'))).toMatchObject({
      passes: true,
      outcomes: ['unchanged'],
    });
    expect(await check(CUSTOM, reading(900, 'ms'), reading(2, 's'))).toMatchObject({
      passes: false,
      outcomes: ['regression'],
    });
    expect(await check(CUSTOM, reading(1, 'ns'), reading(1, 'B'))).toMatchObject({
      passes: false,
      problems: expect.stringMatching(/time.*size/),
    });
  });

  it('cope with a baseline of zero', async () => {
    expect((await check(CUSTOM, reading(0, 'B'), reading(0, 'B'))).outcomes).toEqual(['unchanged']);
    expect((await check(CUSTOM, reading(0, 'B'), reading(1, 'B'))).outcomes).toEqual(['regression']);
  });

  it('take a fall in throughput as the regression', async () => {
    const serving = (responses: number) => oha({ statusCodeDistribution: { 200: responses } });
    expect((await check('[load.flow]', serving(1000), serving(500))).passes).toBe(false);
    expect((await check('[load.flow]', serving(1000), serving(2000))).passes).toBe(true);
  });

  it('do not pass when no case is shared', async () => {
    expect((await check(CUSTOM, reading(1, 's', 'one'), reading(1, 's', 'other'))).passes).toBe(false);
    expect((await check('[load.timing]', oha(), k6Export())).problems).toMatch(/oha.*k6/);
  });

  it('cannot confirm a regression without bounds', async () => {
    const dry = dotnet([dotnetCase('Add', 200, {}, { ConfidenceInterval: { Lower: '', Upper: '' } })]);
    const { outcomes, problems } = await check(TIMING, dotnet([dotnetCase('Add')]), dry);
    expect(outcomes).not.toContain('regression');
    expect(problems).toMatch(/bounds/);
  });

  it('name a case that failed in head', async () => {
    const head = dotnet([dotnetCase('Add'), dotnetCase('Clear', 0, { Statistics: null })]);
    expect((await check(TIMING, dotnet([dotnetCase('Add'), dotnetCase('Clear')]), head)).problems).toMatch(
      /Shop.Carts.Clear` failed/,
    );
  });

  it('let a case be added, but not vanish', async () => {
    const [one, two] = [['a'], ['a', 'b']].map((names) => pytest(names.map((name) => pytestCase(`t.py::${name}`))));
    expect((await check(TIMING, one, two)).passes).toBe(true);
    expect(await check(TIMING, two, one)).toMatchObject({ passes: false, problems: expect.stringMatching(/t.py::b/) });
  });

  it('say which conditions differ', async () => {
    const cases = [pytestCase('t.py::a')];
    const { problems } = await check(TIMING, pytest(cases), pytest(cases, { cpu: { brand_raw: 'Other CPU' } }));
    expect(problems).toMatch(/Example CPU.*Other CPU/);
  });

  it('do not pass a limit on what was not measured', async () => {
    const budget = (limits: string) => `[[load.budgets]]\nmatch = "all"\n${limits}`;
    const unchecked = k6Export({ checks: { passes: 0, fails: 0, value: 0 } });
    expect((await check(budget('timing = { p95 = "1 s" }'), unchecked, unchecked)).passes).toBe(true);
    expect((await check(budget('timing = { p99 = "1 s" }'), unchecked, unchecked)).problems).toMatch(/p99/);
    expect((await check(budget('flow = { failed_check_percent = 1 }'), unchecked, unchecked)).problems).toMatch(
      /failed_check_percent/,
    );
  });

  it('fail a dead server under a gate on latency alone', async () => {
    const dead = oha({ statusCodeDistribution: { 502: 1000 }, latencyPercentiles: { p95: 1e-5, p99: 1e-5 } });
    const { passes, outcomes } = await check('[load.timing]', oha(), dead);
    expect(passes).toBe(false);
    expect(outcomes).not.toContain('improvement');
  });

  it("never set a server's trace against a client's", async () => {
    expect((await check('[quic.flow]', qlog('client'), qlog('server'))).problems).toMatch(/client.*server/);
  });
});
