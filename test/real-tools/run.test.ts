// `run` against real installers, build tools and benchmark tools. A test is skipped when its program is not on PATH.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { findTool } from '../../scripts/tools.mjs';
import type { Files, TestWorkspace } from '../support/lsp-workspace';
import { commit, committed, READING_GATE, READING_TABLE, reporting, verdictIn } from '../support/measuring';
import { describeWith } from '../support/skipping';

const RUN = ['run', '--against', 'HEAD'];

function sh(cwd: string, script: string, env: Record<string, string> = {}): void {
  execFileSync('sh', ['-c', script], { cwd, env: { ...process.env, ...env }, stdio: 'pipe' });
}

function onPath(folder: string): Record<string, string> {
  return { PATH: folder + delimiter + process.env.PATH };
}

function project(files: Files): TestWorkspace {
  return committed({ 'hotpath/gate.toml': READING_GATE, 'hotpath/benchmarks.toml': READING_TABLE, ...files });
}

function withStep(workspace: TestWorkspace, ...prepare: string[]): void {
  workspace.write({ 'hotpath/benchmarks.toml': `${READING_TABLE}prepare = ${JSON.stringify(prepare)}\n` });
}

function expectProblem(verdict: ReturnType<typeof verdictIn>, remedy: string): void {
  expect(verdict).toMatchObject({ state: 'invalid', said: [expect.stringContaining(remedy)] });
}

function expectMeasured(verdict: ReturnType<typeof verdictIn>): void {
  expect(verdict).toMatchObject({ state: 'regressed', said: [] });
}

/** An example project in a repository of its own, with a change that cannot matter, must raise no doubt about the sides. */
function expectNoAlarm(example: string, env: Record<string, string> = {}): void {
  const workspace = committed({ '.gitignore': 'target\n__pycache__\n.pytest_cache\n' });
  cpSync(`examples/${example}`, workspace.root, {
    recursive: true,
    filter: (path) => !/\b(?:target|\.hotpath)$/.test(path),
  });
  commit(workspace, {});
  for (const file of ['README.md', 'regenerate.sh']) workspace.write({ [file]: `${workspace.read(file)}\n` });
  // Timing on a busy machine may still give a finding.
  const { state, said, stderr } = verdictIn(workspace, RUN, env);
  expect(state, stderr).toBeDefined();
  expect(said.filter((sentence) => /^(?:problem|same-code)/.test(sentence)).join('\n')).toBe('');
}

describeWith('python3')('Python', () => {
  let bin = '';
  beforeAll(() => {
    bin = join(mkdtempSync(join(tmpdir(), 'hotpath-lens-')), 'bin');
    sh('.', `python3 -m venv '${dirname(bin)}' && '${bin}/pip' install setuptools wheel pytest pytest-benchmark`);
  });
  afterAll(() => rmSync(dirname(bin), { recursive: true }));

  const PIP = ['pip', 'install', '--no-build-isolation'];
  function installed(folder: string, how: readonly string[]): TestWorkspace {
    const workspace = project({
      '.gitignore': 'build\n*.egg-info\n__pycache__\n',
      'pyproject.toml': `[project]\nname = "shop"\nversion = "1"\n[tool.setuptools]\npackages = ["shop"]\npackage-dir = { shop = "${folder}" }\n`,
      [`${folder}/__init__.py`]: 'COST = 10\n',
      'bench.sh': reporting('python -c "import shop; print(shop.COST)"'),
    });
    workspace.write({ [`${folder}/__init__.py`]: 'COST = 100\n' });
    sh(workspace.root, `${[...PIP, ...how].join(' ')} && mkdir -p build && sh bench.sh build`, onPath(bin));
    return workspace;
  }

  test.each([[['-e', '.']], [['.']]])('after pip install %j, the advice leads to a true measurement', (how) => {
    const workspace = installed('src/shop', how);
    const remedy = 'prepare = ["pip", "install", "-e", "."]';
    expectProblem(verdictIn(workspace, RUN, onPath(bin)), remedy);
    const script = `import shop, sys; open(sys.argv[1] + "/r.json", "w").write('[{"name": "a", "value": %d}]' % shop.COST)`;
    expectProblem(verdictIn(workspace, [...RUN, '--', `${bin}/python`, '-c', script, '{out}']), remedy);
    withStep(workspace, ...PIP, ...how);
    expectMeasured(verdictIn(workspace, RUN, onPath(bin)));
  });

  test('an installed package is no problem when the one in the working directory is imported', () => {
    expectMeasured(verdictIn(installed('shop', ['-e', '.']), RUN, onPath(bin)));
  });

  test('the pytest-benchmark example raises no alarm', () => expectNoAlarm('pytest-benchmark', onPath(bin)));
});

describeWith('npm')('Node', () => {
  test("a workspace's link in a shared node_modules is a problem", () => {
    const workspace = project({
      '.gitignore': 'node_modules\npackage-lock.json\n',
      'package.json': '{"workspaces": ["shop"]}',
      'shop/package.json': '{"name": "shop"}',
      'shop/index.js': 'module.exports = 10',
      'bench.sh': reporting(`node -p "'' + require('shop')"`),
    });
    sh(workspace.root, 'npm install --offline');
    workspace.write({ 'shop/index.js': 'module.exports = 100' });
    withStep(workspace, 'sh', '-c', '[ -e node_modules ] || ln -s "$MODULES" .');
    expectProblem(verdictIn(workspace, RUN, { MODULES: workspace.path('node_modules') }), '`shop/index.js`');
    withStep(workspace, 'npm', 'install', '--offline');
    expectMeasured(verdictIn(workspace, RUN));
  });
});

describeWith('make', 'cc')('make', () => {
  test('a shared build folder is never a clean pass, and one in the project is measured', () => {
    const source = (cost: number) => `#include <stdio.h>\nint main() { printf("${cost}"); }\n`;
    const workspace = project({
      '.gitignore': 'build\n',
      Makefile: '$(OUT)/app: app.c\n\tmkdir -p $(OUT) && cc -o $@ app.c\n',
      'app.c': source(10),
      'bench.sh': reporting('$OUT/app'),
    });
    withStep(workspace, 'make');
    workspace.write({ 'app.c': source(100) });
    expect(verdictIn(workspace, RUN, { OUT: workspace.path('../shared') }).said).toEqual([
      expect.stringContaining('Keep the build folder inside the project'),
    ]);
    expectMeasured(verdictIn(workspace, RUN, { OUT: 'build' }));
    // The working tree is now up to date, so it reads its build and not its source.
    expectMeasured(verdictIn(workspace, RUN, { OUT: 'build' }));
    expectProblem(verdictIn(workspace, RUN, { OUT: workspace.path('build') }), '`build/app`');
  });
});

describeWith('cargo')('cargo', () => {
  const source = (cost: number) => `fn main() { print!("${cost}") }\n`;
  const CRATE = {
    '.gitignore': 'target\nCargo.lock\n',
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\nedition = "2021"\n',
    'src/main.rs': source(10),
  };

  test('a program from `cargo install` is a problem', () => {
    const workspace = project({ ...CRATE, 'bench.sh': reporting('shop') });
    workspace.write({ 'src/main.rs': source(100) });
    const env = { CARGO_INSTALL_ROOT: workspace.path('../tools'), ...onPath(workspace.path('../tools/bin')) };
    sh(workspace.root, 'cargo install --path .', env);
    expectProblem(verdictIn(workspace, RUN, env), 'prepare = ["cargo", "install", "--path", "."]');
    withStep(workspace, 'cargo', 'install', '--path', '.');
    expectMeasured(verdictIn(workspace, RUN, env));
  });

  test('both sides get the dependency that an ignored Cargo.lock holds', () => {
    const workspace = project({
      ...CRATE,
      'Cargo.toml': `${CRATE['Cargo.toml']}[dependencies]\nitoa = "1"\n`,
      'bench.sh': `cargo tree > "$1/.tree"\n${reporting('cargo run')}`,
    });
    sh(workspace.root, 'cargo generate-lockfile && cargo update itoa --precise 1.0.5');
    workspace.write({ 'src/main.rs': source(100) });
    expectMeasured(verdictIn(workspace, RUN));
    expect(workspace.read('.hotpath/default/base/.tree')).toContain('itoa v1.0.5');
  });
});

describeWith('hyperfine')('hyperfine', () => {
  test('a command with an absolute path is one entry on both sides', () => {
    const workspace = project({ 'wait.sh': 'sleep 0.01', 'hotpath/gate.toml': '[benchmarks.timing]\n' });
    workspace.write({ 'wait.sh': 'sleep 0.3' });
    const command = ['hyperfine', '--runs=5', '--export-json={out}/times.json', `sh ${workspace.path('wait.sh')}`];
    expectMeasured(verdictIn(workspace, [...RUN, '--', ...command]));
  });

  test('the example raises no alarm', () => expectNoAlarm('hyperfine'));
});

describeWith('k6')('k6', () => {
  test('a threshold in the script does not keep the gate from being judged', () => {
    const workspace = project({
      'hotpath/gate.toml': '[load.timing]\n',
      'load.js': `import { sleep } from 'k6';
        export const options = { iterations: 3, thresholds: { iteration_duration: ['max<1'] } };
        export default () => sleep(Number(COST));
        const COST = open('cost.txt');`,
      'cost.txt': '0.01',
    });
    workspace.write({ 'cost.txt': '0.3' });
    const command = [
      findTool('k6') ?? '',
      'run',
      '--no-usage-report',
      '--summary-export={out}/summary.json',
      'load.js',
    ];
    const { notes } = verdictIn(workspace, [...RUN, '--', ...command]);
    expect(notes).toContainEqual(expect.stringContaining('threshold in the k6 script'));
  });

  test('the example raises no alarm', () => expectNoAlarm('k6', onPath(dirname(findTool('k6') ?? ''))));
});
