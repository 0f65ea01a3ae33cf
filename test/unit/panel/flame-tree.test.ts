import { expect, test } from 'vitest';
import { FlameTree, ROOT } from '../../../webview/src/flame/tree';

// all ── main ─┬─ parse ── parse
//              ├─ cache        (only in the baseline)
//              └─ price ── clone
const [MAIN, PARSE, INNER, CACHE, PRICE, CLONE] = [1, 2, 3, 4, 5, 6];
const frames = {
  unit: 'samples',
  functions: ['all', 'main', 'parse', 'cache', 'price', 'clone'].map((name) => ({
    name,
    ranks: name === 'price' ? [1] : undefined,
  })),
  function: [0, 1, 2, 2, 3, 4, 5],
  depth: [0, 1, 2, 3, 2, 2, 3],
  base: [100, 100, 75, 40, 20, 5, 0],
  head: [100, 100, 80, 40, 0, 10, 5],
};
const tree = new FlameTree(frames, 'head');

test('a point finds its frame, by the widths of either side and at any zoom', () => {
  expect([0.5, 0.85, 0.95].map((share) => tree.frameAt(ROOT, 2, share))).toEqual([PARSE, PRICE, undefined]);
  expect(new FlameTree(frames, 'base').frameAt(ROOT, 2, 0.85)).toBe(CACHE);
  expect([1, 2, 3, 4].map((depth) => tree.frameAt(PRICE, depth, 0.4))).toEqual([MAIN, PRICE, CLONE, undefined]);
});

test('the keys pass over frames that have no width, and lead back to the zoomed frame', () => {
  expect([tree.beside(PARSE, 1), tree.beside(CLONE, -1), tree.beside(PRICE, 1)]).toEqual([PRICE, INNER, undefined]);
  expect([tree.below(MAIN, ROOT), tree.below(MAIN, CLONE), tree.below(CLONE, ROOT)]).toEqual([PARSE, PRICE, undefined]);
  expect([tree.wider(CLONE), tree.wider(MAIN)]).toEqual([PRICE, ROOT]);
});

test('a narrow frame is zoomed to until it can be read', () => {
  expect([PARSE, PRICE, CLONE].map((frame) => tree.zoomFor(frame, ROOT))).toEqual([ROOT, PRICE, PRICE]);
  expect([tree.frameOfSuspect(1), tree.firstFork()]).toEqual([PRICE, MAIN]);
});

test('a search counts a recursive function once', () => {
  expect(tree.search(' SE  par')).toMatchObject({ frames: [PARSE, INNER], share: 0.8 });
  expect([tree.search('cache')?.frames, tree.search(' ')]).toEqual([[], undefined]);
});

test('a zoom needs the rows down to its deepest callee that has a width', () => {
  expect([ROOT, PRICE, CACHE].map((frame) => tree.rows(frame))).toEqual([4, 4, 3]);
  expect([ROOT, PRICE].map((frame) => new FlameTree(frames, 'base').rows(frame))).toEqual([4, 3]);
});

test('a change is the share that is new or gone', () => {
  expect([MAIN, PRICE, CLONE, CACHE].map((frame) => tree.change(frame))).toEqual([0, 0.5, 1, -1]);
});
