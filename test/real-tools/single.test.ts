// `run --only` with each real tool. Its filter must select the benchmark, and nothing else may be judged.
import { execFileSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import type { Files } from '../support/lsp-workspace';
import { commit, committed } from '../support/measuring';
import { describeWith } from '../support/skipping';

interface Setup {
  readonly files?: Files;
  /** A shell command that installs into the working tree. */
  readonly install?: string;
  readonly env?: Record<string, string>;
}

/** Copies a project without its configuration. It gives the keys that were judged, and all that the tool printed. */
function measure(folder: string, only: string, { files = {}, install, env }: Setup = {}) {
  const workspace = committed({ '.gitignore': 'target\nnode_modules\n.venv\n__pycache__\nbuild\n' });
  const filter = (path: string) => !/\/(?:target|node_modules|\.?hotpath|results)$/.test(path);
  cpSync(folder, workspace.root, { recursive: true, filter });
  commit(workspace, files);
  if (install) execFileSync('sh', ['-c', install], { cwd: workspace.root, stdio: 'pipe' });
  const { stdout, stderr } = cli(workspace.root, ['run', `--only=${only}`, '--rounds=1', '--full'], { env });
  expect(stdout, stderr).not.toMatch(/^$|^problem:/);
  const rows = stdout.matchAll(/^ +(?:unchanged|inconclusive|regression|improvement) {2,}(.+?) {2}/gm);
  return { keys: [...new Set(Array.from(rows, ([, key]) => key))].sort(), log: stderr };
}

function expectAlone({ keys, log }: ReturnType<typeof measure>, expected: readonly string[], other: string): void {
  expect(keys).toEqual(expected.map((key) => expect.stringContaining(key)));
  expect(log).not.toContain(other);
}

const RUST = 'test/fixtures/benchmarks/rust';

describeWith('go')('Go', () => {
  test('a sub-benchmark with a space in its name', () => {
    const measured = measure('examples/go', 'report_test.go:BenchmarkRender/one_line');
    expectAlone(measured, ['BenchmarkRender/one_line'], '500_lines');
  });
});

describeWith('python3')('pytest-benchmark', () => {
  test('one test, from the virtual environment', () => {
    const install = 'python3 -m venv .venv && .venv/bin/pip install pytest-benchmark';
    const measured = measure('examples/pytest-benchmark', 'tests/test_contacts.py:6', { install });
    expectAlone(measured, ['test_normalise_emails'], 'test_remove_unsubscribed');
  });
});

describeWith('cargo')('Cargo', () => {
  test('Criterion', () => {
    expectAlone(measure('examples/criterion', 'benches/words.rs:longest_word'), ['longest_word'], 'distinct_words');
  });

  test('Divan, with arguments', () => {
    expectAlone(measure(RUST, 'benches/timed.rs:squares'), ['squares::10', 'squares::1000'], 'grow');
  });

  test('libtest', () => {
    const files = {
      'Cargo.toml': '[package]\nname = "sums"\nversion = "0.1.0"\nedition = "2021"\n',
      'hotpath/benchmarks.toml': '[all]\ncommand = ["cargo", "bench"]\nenv = { RUSTC_BOOTSTRAP = "1" }\n',
    };
    expectAlone(measure(RUST, 'benches/builtin.rs:lists::squares', { files }), ['lists::squares'], 'lists::broken');
  });
});

describeWith(
  'cargo',
  'gungraun-runner',
  'valgrind',
)('Gungraun', () => {
  test('a function with cases', () => {
    expect(measure(RUST, 'benches/counted.rs:squares').keys).toEqual(
      ['few', 'many'].map((id) => expect.stringContaining(id)),
    );
  });
});

describeWith('mvn')('JMH', () => {
  test('one method, built with Maven', () => {
    expect(measure('examples/jmh', 'src/main/java/com/example/TagsBenchmark.java:TagsBenchmark.isValid').keys).toEqual([
      expect.stringContaining('isValid'),
    ]);
  });
});

describeWith('g++')('Google Benchmark', () => {
  test('a template', () => {
    const table = `[sums]
      build = ["g++", "sums.cc", "-o", "build", "-lbenchmark", "-lpthread"]
      command = ["./build", "--benchmark_min_time=0.01", "--benchmark_out={out}/sums.json"]`;
    const files = { 'hotpath/benchmarks.toml': table };
    const measured = measure('test/fixtures/benchmarks/google-benchmark', 'sums.cc:BM_Sum<double>', { files });
    expectAlone(measured, ['BM_Sum<double>/8'], 'BM_Sum<int>');
  });
});

describeWith('npm')('Vitest', () => {
  test("one benchmark of a group, with the working tree's packages", () => {
    const install = 'npm install --no-audit --no-fund --no-package-lock';
    const measured = measure('examples/vitest', 'src/basket.bench.js:basket > total price', { install });
    expect(measured.keys).toEqual(['src/basket.bench.js > basket > total price']);
  });
});
