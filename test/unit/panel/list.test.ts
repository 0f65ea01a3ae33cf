import { describe, expect, test } from 'vitest';
import type { Judgement } from '../../../server/src/judge/model';
import { sliceOf } from '../../../server/src/lsp/panel/list';
import type { Filter, Item, PanelQuery } from '../../../server/src/protocol/panel';
import { ALLOC_POLICY, type Entries, judged, many, run } from './results';

function slice(judgement: Judgement, filter: Partial<Filter> = {}, query: Partial<PanelQuery> = {}) {
  return sliceOf(
    { judgement },
    {
      start: 0,
      count: 50,
      filter: { text: '', sort: 'severity', folds: {}, ...filter },
      ...query,
    },
  );
}

function drawn(item: Item): string {
  if (item.kind === 'group') return `${item.open ? 'v' : '>'} ${item.title}: ${item.counts}`;
  if (item.kind === 'more') return item.text;
  return [item.label, item.name, item.metric, ...item.values, item.figure].filter(Boolean).join(' ');
}

const lines = (...args: Parameters<typeof slice>) => slice(...args).items.map(drawn);
const names = (...args: Parameters<typeof slice>) =>
  slice(...args).items.flatMap((item) => (item.kind === 'row' ? item.name : []));

function alloc(base: Entries, head: Entries, policy = ALLOC_POLICY): Judgement {
  return judged(policy, run({ 'functions.alloc': head }), run({ 'functions.alloc': base }));
}

const steady = many(10, () => 100);
const mixed = alloc(
  { ...steady, small: 100, large: 100, better: 100, gone: 100 },
  { ...steady, small: 130, large: 160, better: 10, fresh: { share: 60, count: 1, metrics: { avg: 5 } } },
);

describe('what is listed', () => {
  test('findings come first, and the other rows wait behind one line', () => {
    expect(lines(mixed)).toEqual([
      'v Function allocations: 2 regressions, 1 improvement, 1 added, 1 removed, 10 unchanged',
      'Regression large avg 100 B → 160 B +60%',
      'Regression small avg 100 B → 130 B +30%',
      'Improvement better avg 100 B → 10 B -90%',
      'Added fresh avg – → 5 B',
      'Removed gone avg 100 B → –',
      'Show 10 unchanged',
    ]);
    expect(slice(mixed, { folds: { 'functions.alloc': 'all' } }).total).toBe(16);
    expect(slice(mixed, { folds: { 'functions.alloc': 'closed' } }).total).toBe(1);
  });

  test('a section that fails stands above one that is only shown, which starts folded', () => {
    const sides = (value: number) => run({ 'functions.timing': { a: value }, 'functions.alloc': { a: value } });
    const judgement = judged(`${ALLOC_POLICY}[functions.timing]\njudged = false`, sides(200), sides(100));
    expect(lines(judgement)).toEqual([
      'v Function allocations: 1 regression',
      'Regression a avg 100 B → 200 B +100%',
      '> Function timing: 1 regression',
    ]);
    const tones = slice(judgement, { status: 'regression' }).items.flatMap((item) => ('tone' in item ? item.tone : []));
    expect(tones).toEqual(['error', 'quiet']);
  });

  test('a regression that cannot fail the check is a warning', () => {
    const judgement = alloc({ a: 100 }, { a: 200 }, ALLOC_POLICY.replace('"fail"', '"report"'));
    expect(slice(judgement).items[1]).toMatchObject({ status: 'regression', tone: 'warning' });
  });

  test.each([
    ['a lone report lists cost, calls and share', ALLOC_POLICY, [], 'avg 100 B · 10 calls 25.00%'],
    [
      'results without a policy list their changes',
      undefined,
      [run({ 'functions.alloc': { a: 1 } })],
      'avg 1 B → 100 B +9900%',
    ],
  ])('%s', (_, policy, baselines, figures) => {
    const head = run({ 'functions.alloc': { a: 100, b: { count: 1, share: 75, metrics: { avg: 2048 } } } });
    expect(lines(judged(policy, head, ...baselines))).toEqual([
      'v Function allocations: 2 entries',
      'Measured b avg 2.0 KB · 1 call 75.00%',
      `Measured a ${figures}`,
    ]);
  });

  test('budgets show value against limit, and only a value at its limit reads as 0%', () => {
    const policy = '[[functions.budgets]]\nmatch = "*"\nalloc = { avg = "1000 B" }';
    expect(lines(judged(policy, run({ 'functions.alloc': { at: 1000, under: 999, over: 1001 } }))).slice(0, 4)).toEqual(
      [
        'v Budgets: 1 broken, 2 hold',
        'Broken budget over alloc avg 1001 B · at most 1000 B 0.1% over',
        'Within budget at alloc avg 1000 B · at most 1000 B 0% spare',
        'Within budget under alloc avg 999 B · at most 1000 B 0.1% spare',
      ],
    );
  });

  test.each([
    [120, { to: 0.625, clipped: false }],
    [80, { to: 0.375, clipped: false }],
    [900, { to: 1, clipped: true }],
  ])('the bar from 100 to %d stands against marks at the threshold', (head, fill) => {
    expect(slice(alloc({ a: 100 }, { a: head })).items[1]).toMatchObject({
      bar: { from: 0.5, marks: [0.375, 0.625], ...fill },
    });
  });
});

describe('filter and sort', () => {
  test('text finds folded rows, in any case, and is no pattern', () => {
    expect(names(mixed, { text: 'F3' })).toEqual(['f3']);
    expect(names(mixed, { text: 'ge la' })).toEqual(['large']);
    expect(slice(mixed, { text: '.*' }).total).toBe(0);
  });

  test('by outcome, and by section', () => {
    expect(names(mixed, { status: 'regression' })).toEqual(['large', 'small']);
    expect(names(mixed, { section: 'functions.alloc' })).toHaveLength(15);
    expect(slice(mixed, { section: 'sql.timing' }).total).toBe(0);
  });

  test('by the size of the change, and by share', () => {
    expect(names(mixed, { sort: 'change' }).slice(0, 3)).toEqual(['better', 'large', 'small']);
    expect(names(mixed, { sort: 'share' })[0]).toBe('fresh');
  });
});

describe('windowing', () => {
  const large = alloc(
    many(10_000, () => 100),
    many(10_000, (index) => 200 + index),
  );

  test('only the slice is sent, with the place of the chosen row outside it', () => {
    const { total, items, selectedIndex } = slice(large, {}, { start: 5000, count: 3, selected: 'functions.alloc f0' });
    expect({ total, selectedIndex }).toEqual({ total: 10_001, selectedIndex: 10_000 });
    expect(items).toMatchObject(
      [5000, 4999, 4998].map((n) => ({ name: `f${n}`, position: 10_000 - n, siblings: 10_000 })),
    );
  });

  test('a list that has shrunk gives its end', () => {
    expect(slice(large, { text: 'f9999' }, { start: 5000 })).toMatchObject({
      start: 0,
      total: 2,
      items: { length: 2 },
    });
  });

  test('a row keeps its id when new results move it', () => {
    const id = slice(alloc({ a: 100, b: 100 }, { a: 200, b: 100 })).items[1]?.id;
    expect(slice(alloc({ b: 100, a: 100 }, { b: 900, a: 100 }), {}, { selected: id }).selectedIndex).toBe(2);
  });
});
