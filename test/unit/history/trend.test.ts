import { describe, expect, test } from 'vitest';
import type { Measurement } from '../../../server/src/history/measurement';
import { reportOn } from '../../../server/src/history/report';
import { orderCommits, rulesOver, seriesOf } from '../../../server/src/history/series';
import { trendsOf } from '../../../server/src/history/trend';
import { parsePolicy } from '../../../server/src/policy/parse';
import { commitId, measurements, noise } from '../../support/history';

function analyse(all: readonly Measurement[], { gate, since }: { gate?: string; since?: number } = {}) {
  const policy = gate === undefined ? undefined : parsePolicy(gate, { dialect: 'gate' }).policy;
  const rules = rulesOver(['benchmarks.timing'], () => policy);
  const trends = trendsOf(seriesOf(all, orderCommits(all, []), rules), since);
  const { state, notices } = reportOn([{ benchmark: 'default', commits: [], trends, notices: [] }]);
  const steps = trends.flatMap(({ key, runs, steps }) =>
    steps.map(
      ({ index, worse, shared }) => `${key} ${runs[index]} ${worse ? 'worse' : 'better'}${shared ? ' shared' : ''}`,
    ),
  );
  return { trends, steps, state, codes: notices.map(({ code }) => code) };
}

/** Eight series. Most of their noise is common to a run, and each follows it with a strength of its own. */
function suite(count: number, factorOf: (series: number, commit: number) => number, common = 0.05): Measurement[] {
  const [machine, own] = [noise(common, 0.3), noise(0.01, 0.7)];
  return measurements(count, (commit) => {
    const speed = machine();
    const time = (series: number) => 100 * speed ** (0.7 + series / 10) * own() * factorOf(series, commit);
    return Object.fromEntries(Array.from({ length: 8 }, (_, series) => [`b${series}`, time(series)]));
  });
}

function alone(values: readonly number[]): Measurement[] {
  return measurements(values.length, (index) => ({ a: values[index] ?? 0 }));
}

describe('steps', () => {
  test('noise alone shows nothing', () => {
    expect(analyse(suite(100, () => 1))).toMatchObject({ steps: [], state: 'passed' });
  });

  test('a step that is smaller than the common noise is found, with no echo in the other series', () => {
    const { steps, trends } = analyse(suite(100, (series, commit) => (series === 2 && commit >= 60 ? 1.06 : 1), 0.15));
    expect(steps).toEqual(['b2 60 worse']);
    expect(trends[2]?.steps[0]?.change).toBeCloseTo(6, -0.3);
  });

  test('a slowdown that was mended is two steps, and no regression', () => {
    const found = analyse(suite(100, (series, commit) => (series === 0 && commit >= 40 && commit < 50 ? 1.3 : 1)));
    expect(found).toMatchObject({ steps: ['b0 40 worse', 'b0 50 better'], state: 'passed' });
  });

  test.each([
    ['three commits at the end', [...Array.from({ length: 40 }, noise(0.02)), 1.5, 1.52, 1.49], ['a 40 worse']],
    ['a short history', [100, 101, 99, 150, 151, 149], ['a 3 worse']],
    ['exact counts', [7, 7, 8, 8], ['a 2 worse']],
    ['growth from zero', [0, 0, 0, 0, 5, 5, 5], ['a 4 worse']],
    ['one outlier', [100, 101, 99, 100, 300, 100, 101, 99, 100], []],
    ['two outliers in a row', [...Array(20).fill(100), 300, 300, ...Array(20).fill(100)], []],
  ])('%s', (_, values, steps) => {
    expect(analyse(alone(values)).steps).toEqual(steps);
  });
});

describe('what most series do together', () => {
  test('is listed as shared, and warns', () => {
    const { steps, state, codes } = analyse(suite(60, (_, commit) => (commit >= 30 ? 1.4 : 1)));
    expect(steps).toEqual(Array.from({ length: 8 }, (_, series) => `b${series} 30 worse shared`));
    expect([state, codes]).toEqual(['passed_with_warnings', ['shared-change']]);
  });

  test('half of the series are not most', () => {
    const { steps, state } = analyse(suite(60, (series, commit) => (series < 4 && commit >= 30 ? 1.4 : 1)));
    expect([steps, state]).toEqual([['b0 30 worse', 'b1 30 worse', 'b2 30 worse', 'b3 30 worse'], 'regressed']);
  });

  test('does not excuse a series that moves far more at the same commit', () => {
    const { steps, state } = analyse(suite(60, (series, commit) => (commit < 30 ? 1 : series === 5 ? 4 : 1.3)));
    expect([steps.filter((step) => !step.endsWith('shared')), state]).toEqual([['b5 30 worse'], 'regressed']);
  });

  test('a faster machine does not hide a regression', () => {
    const factor = (series: number, commit: number) =>
      (commit >= 20 ? 0.6 : 1) * (series === 1 && commit >= 45 ? 1.3 : 1);
    const { trends, state } = analyse(suite(70, factor));
    expect([trends.filter(({ outcome }) => outcome !== 'held').map(({ key }) => key), state]).toEqual([
      ['b1'],
      'passed_with_warnings',
    ]);
  });

  test('a drift of all series warns too', () => {
    expect(analyse(suite(100, (_, commit) => 1 + commit / 250, 0.02)).state).toBe('passed_with_warnings');
  });
});

describe('the check', () => {
  test.each([1, 2, 10])('ten small steps, %i commits apart, are a regression', (apart) => {
    const scatter = noise(0.005);
    const { trends, state } = analyse(
      measurements(11 * apart, (commit) => ({ a: 1.03 ** Math.floor(commit / apart) * scatter() })),
    );
    expect(state).toBe('regressed');
    expect(trends[0]?.drift).toBeCloseTo(34, -1);
  });

  test('slow drift blames no commit', () => {
    const { steps, trends, state } = analyse(suite(100, (series, commit) => (series === 3 ? 1.003 ** commit : 1)));
    expect([steps, state]).toEqual([[], 'regressed']);
    expect(trends[3]?.drift).toBeCloseTo(34.5, -0.7);
  });

  const stepped = measurements(20, (commit) => ({ a: commit < 10 ? 100 : 120 }));

  test.each([
    [9, 'regressed'],
    [10, 'passed'],
  ])('since commit %i, a step at commit 10 is %s', (since, state) => {
    expect(analyse(stepped, { since }).state).toBe(state);
  });

  test.each([
    ['min_percent_change = 20', 'regressed'],
    ['min_percent_change = 21', 'passed'],
    ['min_change = "25 ns"', 'passed'],
    ['ignore = ["a"]', 'not_judged'],
    ['judged = false', 'not_judged'],
    ['[[benchmarks.overrides]]\nmatch = "a"\ntiming = { min_percent_change = 40 }', 'passed'],
  ])('a step of a fifth under %j is %s', (setting, state) => {
    expect(analyse(stepped, { gate: `[benchmarks.timing]\n${setting}\n` }).state).toBe(state);
  });

  test.each([
    ['a jump at the last commit', [100, 101, 99, 100, 101, 99, 100, 160], 'unconfirmed-change'],
    ['too few commits', [100, 101, 99, 101, 100], 'short-history'],
    ['a jump among too few commits', [100, 101, 150, 151, 149], 'unconfirmed-change'],
  ])('%s is no plain pass', (_, values, code) => {
    expect(analyse(alone(values))).toMatchObject({ state: 'passed_with_warnings', codes: [code] });
  });

  test('an entry that was removed after it regressed no longer fails', () => {
    const all = measurements(20, (commit) => ({ kept: 5, ...(commit < 12 && { removed: commit < 6 ? 100 : 200 }) }));
    expect(analyse(all)).toMatchObject({ state: 'passed', codes: ['no-longer-measured'] });
  });
});

describe('a move to a new machine', () => {
  const moved = (factorOf: (series: number) => number, isNew = (commit: number) => commit >= 10) =>
    suite(20, (series, commit) => (isNew(commit) ? factorOf(series) : 1), 0.01).map((measurement, commit) => ({
      ...measurement,
      machine: { cpu: isNew(commit) ? 'New' : 'Old' },
    }));
  const doubted = (all: readonly Measurement[], since?: number) => {
    const { state, trends } = analyse(all, { since });
    return [state, trends.filter(({ outcome }) => outcome === 'new-machine').length];
  };

  test.each<[string, (series: number) => number, number]>([
    ['all series got worse', () => 1.3, 8],
    ['one series got worse', (series) => (series === 2 ? 1.3 : 1), 1],
    ['a faster machine hides a slowdown', (series) => (series === 2 ? 0.9 : 0.6), 1],
  ])('warns when %s, until --since accepts it', (_, factorOf, count) => {
    expect(doubted(moved(factorOf))).toEqual(['passed_with_warnings', count]);
    expect(doubted(moved(factorOf), 10)).toEqual(['passed', 0]);
  });

  test('passes when the machine is only faster, or takes turns with the old one', () => {
    expect(doubted(moved(() => 0.6))).toEqual(['passed', 0]);
    const inTurns = (commit: number) => commit % 2 === 1;
    expect(doubted(moved(() => 1.3, inTurns))).toEqual(['passed', 0]);
  });
});

describe('series', () => {
  test('another machine is another series, and a commit that was measured again has the median', () => {
    const at = (value: number, cpu: string) => alone([value]).map((each) => ({ ...each, machine: { cpu, cores: 2 } }));
    const { trends } = analyse([...at(10, 'Old'), ...at(90, 'Old'), ...at(5, 'New'), ...at(12, 'Old')]);
    expect(trends.map(({ machine, values }) => [machine, values])).toEqual([
      ['Old, 2 cores', [12]],
      ['New, 2 cores', [5]],
    ]);
  });

  test("commits that git knows keep the branch's order whatever their dates, and others go among them by date", () => {
    const order = orderCommits(alone([1, 1, 1, 1, 1, 1]).reverse(), [1, 4, 3].map(commitId));
    expect(order).toEqual([0, 1, 2, 4, 3, 5].map(commitId));
  });
});

test.each([1, 2])('a slowdown after only %d commits is no silent pass, until --since accepts it', (before) => {
  const history = alone(Array.from({ length: 12 }, (_, commit) => (commit < before ? 100 : 200) + (commit % 3)));
  expect(analyse(history)).toMatchObject({ state: 'passed_with_warnings', codes: ['unconfirmed-change'] });
  expect(analyse(history, { since: before }).state).toBe('passed');
});
