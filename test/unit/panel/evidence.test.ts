import { expect, test } from 'vitest';
import { cellsOf } from '../../../server/src/judge/cells';
import type { Judgement } from '../../../server/src/judge/model';
import { intervalCharts, laddersOf } from '../../../server/src/lsp/panel/charts';
import { conditionRows } from '../../../server/src/lsp/panel/conditions';
import { groupsOf } from '../../../server/src/lsp/panel/groups';
import { explainRow } from '../../../server/src/render/explain';
import type { Conditions } from '../../../server/src/results/model';
import { judged, run } from './results';

function firstRow(judgement: Judgement) {
  const row = groupsOf({ judgement })[0]?.row(0);
  if (row?.kind !== 'entry') throw new Error('The first row is no entry.');
  return { row, cells: cellsOf(row.paired, row.pair, row.judged?.section) };
}

function timed(avg: number, count = 100, conditions: Conditions = {}) {
  const entry = { count, metrics: { avg }, bounds: { avg: [avg - 10, avg + 10] as const } };
  return run({ 'benchmarks.timing': { parse: entry } }, { tool: 'criterion', conditions });
}

test('the intervals of every baseline and of head share one scale', () => {
  const { cells } = firstRow(judged('[benchmarks.timing]', timed(190), timed(110), timed(120)));
  expect(intervalCharts(cells)).toEqual([
    {
      metric: 'avg',
      sides: [
        { label: 'Base 1', text: '100 ns to 120 ns', at: 0.1, range: [0, 0.2] },
        { label: 'Base 2', text: '110 ns to 130 ns', at: 0.2, range: [0.1, 0.3] },
        { label: 'Head', text: '180 ns to 200 ns', at: 0.9, range: [0.8, 1] },
      ],
    },
  ]);
});

test('the ladder shows a regressed tail beside a steady mean', () => {
  const load = (p99: number) =>
    run({ 'load.timing': { all: { metrics: { p99, avg: 100, p50: 80, p95: 200 } } } }, { tool: 'k6' });
  const { row, cells } = firstRow(judged('[load.timing]', load(800), load(400)));
  const [ladder] = laddersOf(row, cells);
  expect(ladder?.rungs.map(({ label, base, head, crossed }) => [label, base?.size, head?.size, crossed])).toEqual([
    ['avg', 0.125, 0.125, undefined],
    ['p50', 0.1, 0.1, undefined],
    ['p95', 0.25, 0.25, undefined],
    ['p99', 0.5, 1, 'worse'],
  ]);
});

test('one percentile makes no ladder, and no bounds make no chart', () => {
  const { row, cells } = firstRow(
    judged(undefined, run({ 'functions.timing': { a: { metrics: { avg: 1, p95: 2 } } } })),
  );
  expect([laddersOf(row, cells), intervalCharts(cells)]).toEqual([[], []]);
});

test("each side's files and conditions, with disagreements marked and nothing made up", () => {
  const judgement = judged(
    '[benchmarks.timing]',
    timed(100, 20, { cpu: 'M2', cores: 8, runtime: '.NET 9', build: 'debug' }),
    timed(100, 100, { cpu: 'M2', cores: 8, build: 'release' }),
  );
  expect(conditionRows({ sides: ['perf/base', 'perf/head'], judgement })).toEqual([
    { label: 'File', values: ['perf/base', 'perf/head'], differs: false },
    { label: 'Machine', values: ['M2, 8 cores'], differs: false },
    { label: 'Runtime', values: ['–', '.NET 9'], differs: false },
    { label: 'Build', values: ['release', 'debug'], differs: true },
    { label: 'Tool', values: ['criterion'], differs: false },
    { label: 'Samples', values: ['100 per entry', '20 per entry'], differs: false },
  ]);
});

test('where a drop is worse, the ladder shows the low tail', () => {
  const clean = {
    count: 3,
    metrics: { goodput: 20 },
    distributions: { goodput_: { rule: 'nearest-rank', sorted: [1, 20, 30] } },
  } as const;
  const transfer = run({ 'quic.flow': { clean } }, { tool: 'qlog' });
  const { row, cells } = firstRow(judged('[quic.flow]\nmetrics = ["goodput"]', transfer, transfer));
  expect(laddersOf(row, cells)[0]?.rungs.map(({ label, head }) => [label, head?.text])).toEqual([
    ['p1', '1 B/s'],
    ['p50', '20 B/s'],
  ]);
});

test('with several baselines, the reason gives the change against each', () => {
  const { row } = firstRow(judged('[benchmarks.timing]', timed(200), timed(200), timed(100)));
  expect(row.judged && explainRow(row.judged.section, row.judged.row).text).toContain(
    '0% against baseline 1 and +100% against baseline 2',
  );
});
