import { expect, test } from 'vitest';
import type { Graph } from '../../../server/src/history/bisect';
import { findCulprit } from '../../../server/src/history/culprit';
import { rulesOver } from '../../../server/src/history/series';
import { noise } from '../../support/history';

/** Commits 1 to 32, after the good commit 0. */
const LINE: Graph = new Map(Array.from({ length: 32 }, (_, parent) => [String(parent + 1), [String(parent)]]));

interface World {
  readonly graph?: Graph;
  readonly deviation?: number;
  readonly seed?: number;
  readonly entry?: string;
}

/** `timeAt` gives nothing for a commit that does not build. */
function bisect(
  timeAt: (commit: string) => number | undefined,
  { graph = LINE, deviation = 0.01, seed, entry }: World = {},
) {
  const scatter = noise(deviation, seed);
  const tablesWith = (time: number) => {
    const entries = Object.entries({ steady: 50, a: time }).map(([key, avg]) => ({
      key,
      metrics: { avg: avg * scatter() },
    }));
    return [{ section: 'benchmarks.timing', entries }];
  };
  return findCulprit(
    { good: '0', bad: [...graph.keys()].at(-1) ?? '', graph, entry },
    {
      rulesOver: (sections) => rulesOver(sections, () => undefined),
      measure: async (reference, commit) => {
        const [before, after] = [timeAt(reference), timeAt(commit)];
        if (before === undefined || after === undefined)
          return { failed: after === undefined ? commit : reference, reason: 'It does not build.' };
        return { reference: tablesWith(before), commit: tablesWith(after) };
      },
    },
  );
}

const slowFrom =
  (first: number, broken: readonly number[] = []) =>
  (commit: string) =>
    broken.includes(Number(commit)) ? undefined : Number(commit) >= first ? 125 : 100;

test('it finds a step at any commit of a noisy line', async () => {
  const commits = [...LINE.keys()];
  const found = await Promise.all(
    commits.map((commit) => bisect(slowFrom(Number(commit)), { deviation: 0.06, seed: Number(commit) / 33 })),
  );
  expect(found.map(({ culprit }) => culprit)).toEqual(commits);
});

test('it follows exact counts, also from zero', async () => {
  expect(await bisect((commit) => (Number(commit) >= 7 ? 3 : 0), { deviation: 0 })).toMatchObject({
    culprit: '7',
    followed: { key: 'a' },
  });
});

test.each([
  ['equal ends', () => 100, undefined],
  ['an improvement', (commit: string) => (Number(commit) > 9 ? 70 : 100), undefined],
  ['a step in another entry than the one that is named', slowFrom(9), 'steady'],
])('%s have no culprit', async (_, timeAt, entry) => {
  const { outcome, culprit, candidates } = await bisect(timeAt, { entry });
  expect([outcome, culprit, candidates]).toEqual(['same', undefined, []]);
});

test('it steps around commits that do not build, and lists those that it cannot tell apart', async () => {
  const around = await bisect(slowFrom(25, [15, 16, 17]));
  expect([around.culprit, [...around.skipped.keys()]]).toEqual(['25', ['16']]);
  expect(await bisect(slowFrom(16, [15, 16, 17]))).toMatchObject({
    outcome: 'broken',
    culprit: undefined,
    candidates: ['15', '16', '17', '18'],
  });
  await expect(bisect(slowFrom(16, [0]))).rejects.toThrow('Both the good and the bad commit must be measurable');
});

test.each([
  ['a slow climb', (commit: number) => 100 + commit, ['8', '24']],
  ['two equal steps', (commit: number) => 100 * (commit >= 9 ? 1.2 : 1) * (commit >= 25 ? 1.2 : 1), ['9', '25']],
])('%s is not blamed on one commit', async (_, timeAt, among) => {
  expect(await bisect((commit) => timeAt(Number(commit)))).toMatchObject({
    outcome: 'spread',
    culprit: undefined,
    candidates: expect.arrayContaining(among),
  });
});

test('noise that drowns the step names no commit', async () => {
  const found = await Promise.all([0.1, 0.2, 0.3, 0.4].map((seed) => bisect(slowFrom(20), { deviation: 0.5, seed })));
  expect(found.filter(({ culprit }) => culprit !== undefined)).toEqual([]);
});

// The branch b1, b2, b3 left the main line at `old`, which is older than the good commit.
const MERGED: Graph = new Map(
  Object.entries({ m1: ['0'], m2: ['m1'], b1: ['old'], b2: ['b1'], b3: ['b2'], merge: ['m2', 'b3'], m3: ['merge'] }),
);

test.each([
  ['on the main line', ['m2', 'merge', 'm3'], 'm2'],
  ['on a merged branch', ['b2', 'b3', 'merge', 'm3'], 'b2'],
  ['in the merge itself', ['merge', 'm3'], 'merge'],
  ['after a branch that still has an old slowness', ['old', 'b1', 'b2', 'b3', 'm3'], 'm3'],
])('it finds a step %s', async (_, slow, culprit) => {
  expect((await bisect((commit) => (slow.includes(commit) ? 125 : 100), { graph: MERGED })).culprit).toBe(culprit);
});

test('a merged branch that cannot be measured stays among the candidates', async () => {
  const timeAt = (commit: string) => (commit === 'b3' ? undefined : ['merge', 'm3'].includes(commit) ? 125 : 100);
  expect((await bisect(timeAt, { graph: MERGED })).candidates).toEqual(['b1', 'b2', 'b3', 'merge']);
});
