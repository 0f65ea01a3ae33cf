import { chmodSync, existsSync, mkdirSync } from 'node:fs';
import { delimiter } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseBenchmarks } from '../../server/src/policy/benchmarks';
import { parsePolicy } from '../../server/src/policy/parse';
import { setUp } from '../../server/src/service/setup';
import { TOOLS } from '../../server/src/tools/registry';
import { cli } from '../support/cli';
import { type Files, TestWorkspace, under } from '../support/lsp-workspace';
import { committed, contentsOf, SCRIPTED } from '../support/measuring';

const TABLES = 'hotpath/benchmarks.toml';
const GO_BENCHMARK = 'func BenchmarkSort(b *testing.B) {}\n';
const GO = { 'go.mod': 'module shop\n', 'bench_test.go': GO_BENCHMARK };
const PYTHON = { 'tests/test_bench.py': 'def test_sort(\n    data,\n    benchmark,\n):\n    pass\n' };
const PACKAGE = '[project]\nname = "shop"\n';
const crate = (name: string, more = '') => `[package]\nname = "${name}"\n${more}`;

/** The tables that `setup` writes, with each command as one line. */
async function check(files: Files) {
  const workspace = new TestWorkspace(files);
  const { notes } = await setUp(workspace.root, {});
  const tables = parseBenchmarks(workspace.read(TABLES)).benchmarks ?? [];
  return tables.map(({ command, prepare, build, ...rest }) => {
    const [lines, said] = [[command, prepare, build].map((words) => words?.join(' ')), notes.join(' ')];
    return { ...rest, command: lines[0], prepare: lines[1], build: lines[2], said };
  });
}

const starting = (text: string) => expect.toSatisfy((line: string) => line.startsWith(text), `starting with ${text}`);

test('it says what it found and wrote, and a second call changes nothing', () => {
  const workspace = committed(GO);
  expect(cli(workspace.root, ['setup']).stdout).toMatch(
    /^Found .* in `bench_test.go`.*\nWrote hotpath\/benchmarks.toml.\nWrote hotpath\/gate.toml.\n\nNext/,
  );
  const before = contentsOf(workspace.path('hotpath'));
  expect(parsePolicy(before['gate.toml'] ?? '', { dialect: 'gate' }).problems).toEqual([]);
  expect(cli(workspace.root, ['setup', '--format', 'json']).json()).toMatchObject({
    found: [{ tool: 'go', benchmark: 'default' }],
    written: [],
    kept: [TABLES, 'hotpath/gate.toml'],
  });
  expect(contentsOf(workspace.path('hotpath'))).toEqual(before);
});

test("the user's files are only added to, and only when a tool is asked for", async () => {
  const own = { [TABLES]: '\uFEFF# Mine\r\n[default]\r\ncommand = ["make"]', 'hotpath/gate.toml': '# Mine' };
  const workspace = new TestWorkspace({ ...GO, ...own });
  expect(await setUp(workspace.root, {})).toMatchObject({ found: [{ benchmark: null }], written: [] });
  expect(await setUp(workspace.root, { tool: 'go' })).toMatchObject({
    benchmarks: ['default', 'go'],
    written: [TABLES],
  });
  expect(workspace.read(TABLES)).toEqual(starting(`${own[TABLES]}\r\n\r\n[go]\r\ncommand = ["go"`));
  workspace.write({ [TABLES]: workspace.read(TABLES).replace('200ms', '1s') });
  expect((await setUp(workspace.root, { tool: 'go' })).written).toEqual([]);
  expect(workspace.read('hotpath/gate.toml')).toBe('# Mine');
});

test('a broken benchmarks.toml and an unknown tool are refused', async () => {
  const { root } = new TestWorkspace({ ...GO, [TABLES]: '[default]\ncomand = ["make"]\n' });
  await expect(setUp(root, {})).rejects.toThrow(/benchmarks.toml:2/);
  await expect(setUp(new TestWorkspace(GO).root, { tool: 'k6' })).rejects.toThrow(/choose hotpath, /);
});

test('a tool that measures other sections gets a gate of its own', async () => {
  const workspace = new TestWorkspace({ ...GO, ...under('api', { ...PYTHON, 'pyproject.toml': PACKAGE }) });
  expect((await setUp(workspace.root, {})).benchmarks).toEqual(['default', 'pytest-benchmark-api']);
  expect(workspace.read('hotpath/gate.toml')).toContain('[benchmarks.alloc]');
  expect(workspace.read('hotpath/pytest-benchmark-api-gate.toml')).not.toContain('[benchmarks.alloc]');
});

test("with no benchmark, it shows the smallest in the project's language and writes nothing", () => {
  const workspace = committed({ 'shop.py': '', '.gitignore': 'old\n', ...under('old', GO), ...under('testdata', GO) });
  const { status, stdout } = cli(workspace.root, ['setup']);
  expect([status, existsSync(workspace.path('hotpath'))]).toEqual([1, false]);
  expect(stdout).toContain('    def test_sort(benchmark):');
  expect(stdout).not.toContain('cargo');
});

test.each(TOOLS.filter(({ loadSetup }) => loadSetup))('it finds the example that it shows for $name', async (tool) => {
  const { path = '', text = '' } = (await tool.loadSetup?.())?.example ?? {};
  const workspace = new TestWorkspace({
    [path]: text,
    'Cargo.toml': crate('shop', '[dependencies]\nhotpath = "1"\n'),
    'go.mod': '',
    'package.json': '{"devDependencies": {"vitest": "4"}}',
    'pom.xml': '<artifactId>jmh-generator-annprocess</artifactId>',
    'Benchmarks/Benchmarks.csproj': '<PackageReference Include="BenchmarkDotNet" />',
  });
  expect((await setUp(workspace.root, {})).found).toMatchObject([{ tool: tool.name, sources: [path] }]);
});

test('Go: each module is a benchmark, and a file with tests is no harness', async () => {
  const mixed = { 'go.mod': '', 'shop_test.go': `${GO_BENCHMARK}func TestSort(t *testing.T) {}\n` };
  expect(await check({ ...GO, ...under('v2', mixed) })).toMatchObject([
    { name: 'default', command: starting('go test -run ^$ -bench .'), harness: ['bench_test.go'], rounds: 'auto' },
    { name: 'go-v2', command: starting('go -C v2 test'), harness: [] },
  ]);
});

describe("Python's baseline imports its own code", () => {
  const install = expect.stringMatching(/-m pip install .*-e \.$/);
  test.each<[string, Files, object]>([
    ['beside the tests', { 'shop/__init__.py': '' }, { env: {}, prepare: undefined }],
    ['from src', { 'src/shop/__init__.py': '' }, { env: { PYTHONPATH: 'src' }, prepare: undefined }],
    ['from src, beside a script', { 'src/space/shop/__init__.py': '', 'tasks.py': '' }, { env: { PYTHONPATH: 'src' } }],
    ['from an unusual folder', { 'code/shop/__init__.py': '', 'tasks.py': '' }, { prepare: install }],
    ['when it is compiled', { 'shop/__init__.py': '', 'setup.py': 'setup(ext_modules=[])' }, { prepare: install }],
  ])('%s', async (_, files, table) => {
    const [found] = await check({ ...PYTHON, 'pyproject.toml': PACKAGE, ...files });
    expect({ env: found?.env, prepare: found?.prepare }).toEqual({ env: {}, ...table });
  });
});

test('uv compiles the working tree again, also in a member of a workspace', async () => {
  const tools = new TestWorkspace({ uv: '' });
  chmodSync(tools.path('uv'), 0o755);
  vi.stubEnv('PATH', tools.root + delimiter + process.env.PATH);
  onTestFinished(() => void vi.unstubAllEnvs());
  const member = under('api', { ...PYTHON, 'pyproject.toml': `${PACKAGE}[tool.maturin]\n` });
  expect(await check({ 'uv.lock': '', 'pyproject.toml': '[tool.uv.workspace]\n', ...member })).toMatchObject([
    { build: 'uv sync --project api --inexact --reinstall-package shop', command: starting('uv run --project api') },
  ]);
});

test("pytest's own options neither turn the benchmarks off nor slow them", async () => {
  const [table] = await check({
    ...PYTHON,
    'pytest.ini': '[pytest]\naddopts =\n  --benchmark-disable\n  --cov=shop -n auto\n',
  });
  expect(table?.command).toMatch(/pytest tests .* --benchmark-enable --no-cov --numprocesses=0/);
});

test('Cargo: members, required features, and bench targets of another harness', async () => {
  const members = {
    'Cargo.toml': '[workspace]\nmembers = ["a"]\nexclude = ["b"]\n',
    'a/Cargo.toml': crate('a', '[[bench]]\nname = "my-sort"\nrequired-features = ["fast"]\n'),
    'a/benches/my-sort.rs': 'criterion_main!(benches);',
    'a/benches/other.rs': 'fn main() {}',
    'b/Cargo.toml': crate('b'),
    'b/benches/all/main.rs': 'criterion_main!(benches);',
  };
  expect(await check(members)).toMatchObject([
    {
      command: starting('cargo bench --package a --bench my-sort --features fast -- --noplot'),
      harness: ['a/benches/my-sort.rs'],
    },
    { command: starting('cargo bench --manifest-path b/Cargo.toml --bench * --'), harness: ['b/benches/all'] },
  ]);
});

test('hotpath: the program that starts the profiler is run, and is never the harness', async () => {
  const manifest = crate('shop', '[features]\nhotpath = []\n[dependencies]\nhotpath = "1"\n');
  expect(await check({ 'Cargo.toml': manifest, 'src/main.rs': '#[hotpath::main]\nfn main() {}' })).toMatchObject([
    {
      command: 'cargo run --release --bin shop --features hotpath,hotpath/hotpath-alloc',
      harness: [],
      rounds: undefined,
    },
  ]);
});

test('BenchmarkDotNet: one framework is chosen, and a program that drops its arguments is named', async () => {
  const project = '<TargetFrameworks>net48;net8.0;net10.0</TargetFrameworks> BenchmarkDotNet';
  expect(
    await check({ 'b/b.csproj': project, 'b/Main.cs': '[Benchmark] void A() {} BenchmarkRunner.Run<A>();' }),
  ).toMatchObject([
    {
      command: starting('dotnet run -c Release --project b/b.csproj --framework net10.0 --'),
      said: starting('`b/b.csproj` must'),
    },
  ]);
});

test('Vitest: each side is installed, and built if a benchmark imports the build', async () => {
  const manifest = {
    'package.json': '{"scripts": {"build": "tsc"}, "devDependencies": {"vitest": "4"}}',
    'src/a.ts': '',
  };
  const importing = (path: string) => ({ ...manifest, 'a.bench.ts': `import 'vitest';\nimport { a } from '${path}';` });
  expect(await check(importing('./src/a.js'))).toMatchObject([{ prepare: undefined, build: starting('npm install') }]);
  expect(await check({ ...importing('./dist/a.js'), 'pnpm-lock.yaml': '' })).toMatchObject([
    { prepare: starting('pnpm install'), build: 'pnpm run build', command: starting('pnpm exec vitest bench') },
  ]);
});

test('Vitest 5, which hands `bench` to a test, has other flags for its report', async () => {
  const files = {
    'package.json': '{"devDependencies": {"vitest": "5"}}',
    'a.bench.ts': "test('a', ({ bench }) => {});",
  };
  expect((await check(files))[0]?.command).toMatch(/ bench --run --reporter=json --outputFile=\{out\}\/vitest.json$/);
});

test("JMH: a module outside Maven's build gets the project installed for each side", async () => {
  const files = { 'b/pom.xml': 'jmh', 'b/src/main/java/A.java': 'import org.openjdk.jmh.annotations.*; @Benchmark' };
  expect(await check({ ...files, 'pom.xml': '<module>b</module>' })).toMatchObject([
    { prepare: undefined, build: expect.stringContaining('--projects b --also-make clean package') },
  ]);
  expect(await check({ ...files, 'pom.xml': '' })).toMatchObject([{ prepare: expect.stringMatching(/ install$/) }]);
});

test('with no results, init writes what fits the project', () => {
  const { root } = new TestWorkspace({ 'pyproject.toml': PACKAGE });
  expect(cli(root, ['init']).stdout).toBe('Wrote hotpath/gate.toml.\n');
  expect(cli(root, ['init', '--no-gate']).stdout).toBe('Wrote hotpath/policy.toml.\n');
});

test('results do not show as untracked, also in a .hotpath that the user made', () => {
  const workspace = committed(SCRIPTED);
  mkdirSync(workspace.path('.hotpath'));
  expect(cli(workspace.root, ['run', '--against', 'HEAD']).status).toBe(0);
  expect(workspace.git('status', '--porcelain')).toBe('');
});
