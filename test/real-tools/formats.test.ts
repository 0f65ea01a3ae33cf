// The readers against the real tools, under `run`. A test is skipped when its program is not on PATH.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import type { TestWorkspace } from '../support/lsp-workspace';
import { commit, committed, verdictIn } from '../support/measuring';
import { describeWith } from '../support/skipping';

const RUN = ['run', '--against', 'HEAD'];

function copyOf(folder: string, gate?: string): TestWorkspace {
  const workspace = committed({ '.gitignore': 'target\nCargo.lock\n', ...(gate && { 'hotpath/gate.toml': gate }) });
  cpSync(folder, workspace.root, { recursive: true });
  commit(workspace, {});
  return workspace;
}

/** An example with its regression in the working tree only. */
function expectRegression(example: string): void {
  const workspace = copyOf(`examples/${example}`);
  workspace.git('apply', '--reverse', 'regression.patch');
  commit(workspace, {});
  workspace.git('apply', 'regression.patch');
  const { state, stderr } = verdictIn(workspace, RUN);
  expect(state, stderr).toBe('regressed');
}

describeWith('go')('Go', () => {
  test('the example regresses', () => expectRegression('go'));

  test("the medians of time, bytes and allocations are benchstat's", () => {
    const file = 'examples/go/results/head.txt';
    const benchstat = 'golang.org/x/perf/cmd/benchstat@v0.0.0-20260929162123-406019bb8b68';
    const table = execFileSync('go', ['run', benchstat, '-format', 'csv', file], { encoding: 'utf8' });
    const theirs = [...table.matchAll(/^(?:Render\/\w+|Width)(?:-\d+)?,([^,]+),/gm)].map(([, value]) => Number(value));
    const entries: { metrics: Record<string, number> }[] = cli('.', ['inspect', file, '--format', 'json']).json()
      .entries;
    const ours = Object.entries({ 'timing.p50': 1e-9, 'alloc.avg': 1, 'alloc.allocs': 1 }).flatMap(([name, scale]) =>
      entries.map(({ metrics }) => Number(metrics[name]) * scale),
    );
    expect(ours).toHaveLength(9);
    expect(ours.map((value) => value.toPrecision(9))).toEqual(theirs.map((value) => value.toPrecision(9)));
  });
});

describeWith('mvn')('JMH', () => test('the example regresses', () => expectRegression('jmh')));

describeWith('npm')('Vitest', () => test('the example regresses', () => expectRegression('vitest')));

describeWith('cargo', 'valgrind')('Rust', () => {
  function expectLongerListRegresses(
    section: string,
    target: string,
    setUp?: (workspace: TestWorkspace) => Record<string, string>,
  ) {
    const workspace = copyOf('test/fixtures/benchmarks/rust', `[benchmarks.${section}]\n`);
    workspace.write({ 'src/lib.rs': workspace.read('src/lib.rs').replace('0..count', '0..count * 20') });
    const { state, stderr } = verdictIn(
      workspace,
      [...RUN, '--', 'cargo', 'bench', '--bench', target],
      setUp?.(workspace),
    );
    expect(state, stderr).toBe('regressed');
  }

  test('Divan', () => expectLongerListRegresses('alloc', 'timed'));

  test('Gungraun', () =>
    expectLongerListRegresses('icount', 'counted', (workspace) => {
      const root = workspace.path('../runner');
      execFileSync('cargo', ['install', '--debug', 'gungraun-runner@0.17.2', '--root', root], { stdio: 'pipe' });
      return { PATH: `${root}/bin${delimiter}${process.env.PATH}` };
    }));
});
