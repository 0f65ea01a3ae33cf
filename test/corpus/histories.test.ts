import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { corpusPath, describeCorpus } from '../support/corpus';
import { TestWorkspace } from '../support/lsp-workspace';

interface Series {
  readonly points: readonly { commit: string; value: number }[];
  readonly changes: readonly { commit: string; change_percent: number; worse: boolean; shared: boolean }[];
}

function seriesOf(project: string): Series[] {
  const { root } = new TestWorkspace({});
  cli(root, ['history', 'import', corpusPath('histories', `${project}-data.js`)]);
  return cli(root, ['history', 'show', '--format', 'json']).json().series;
}

describeCorpus('real histories of github-action-benchmark', () => {
  test.each([
    // The runners got faster, and Catch2 changes its unit from run to run.
    ['minetest', 199, [115, 126]],
    // Its values are rates, so a rise is better.
    ['stac-fastapi', 198, [26, 28]],
  ])('most series of %s improve together', (project, runs, [from = 0, to = 0]) => {
    const complete = seriesOf(project).filter(({ points }) => points.length === runs);
    const stepping = complete.filter(({ points, changes }) => {
      const near = points.slice(from, to + 1).map(({ commit }) => commit);
      return changes.some(({ commit, shared, worse }) => near.includes(commit) && shared && !worse);
    });
    expect(stepping.length).toBeGreaterThan(complete.length / 2);
    const sizes = complete.flatMap(({ changes }) => changes.map(({ change_percent }) => change_percent));
    expect(sizes.filter((size) => size > 2000 || size < -95)).toEqual([]);
  });
});
