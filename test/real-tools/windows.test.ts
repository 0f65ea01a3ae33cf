// The Windows build of Node, under Wine. Git has no build for it here, so a stand-in passes each call on to the real one.
import { once } from 'node:events';
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { execa } from 'execa';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/cli';
import type { Files, TestWorkspace } from '../support/lsp-workspace';
import { committed, MEASURABLE } from '../support/measuring';
import { describeWith } from '../support/skipping';

const TABLES = 'hotpath/benchmarks.toml';
const TABLE = '[default]\ncommand = ["node", "bench.cjs"]\n';

describeWith(
  'wine',
  'micromamba',
  'go',
)('under Wine', () => {
  let home = '';
  const drive = (letter: string) => join(home, 'prefix/dosdevices', `${letter.toLowerCase()}:`);
  const onLinux = (word: string) =>
    word.replace(/^([a-z]):(.*)/i, (_, letter, rest) => realpathSync(drive(letter)) + rest.replaceAll('\\', '/'));

  const git = createServer(async (request, response) => {
    const [cwd, ...args] = ((await json(request)) as string[]).map(onLinux);
    const { stdout, stderr, exitCode } = await execa('git', args, { cwd, reject: false, stripFinalNewline: false });
    // Git for Windows prints its paths with a capital drive letter and forward slashes.
    const inWine = stdout.replaceAll(realpathSync(drive('c')), 'C:').replaceAll(realpathSync(drive('p')), 'P:');
    response.end(JSON.stringify({ stdout: inWine, stderr, exitCode }));
  });

  const env = () => ({
    WINEPREFIX: join(home, 'prefix'),
    WINEDEBUG: '-all',
    WINEDLLOVERRIDES: 'mscoree=;mshtml=',
    WINEPATH: 'C:\\node',
    NODE_EXTRA_CA_CERTS: '',
    GIT_STAND_IN_PORT: String((git.address() as AddressInfo).port),
  });

  beforeAll(async () => {
    home = realpathSync(mkdtempSync(join(tmpdir(), 'hotpath-lens-wine-')));
    await once(git.listen(0, '127.0.0.1'), 'listening');
    // Wine's own services would hold a pipe open.
    const quietly = execa({ env: env(), stdio: 'ignore' });
    await quietly`wine wineboot --init`;
    await quietly`wine winecfg -v win10`;
    const node = onLinux('C:\\node');
    await execa`micromamba create --yes --prefix ${node} --platform win-64 --channel conda-forge nodejs=20`;
    // What later versions of Go build does not start under Wine 8.
    await execa({
      env: { GOOS: 'windows', GOTOOLCHAIN: 'go1.21.0' },
    })`go build -o ${node}/git.exe test/fixtures/windows/git.go`;
    cpSync(dirname(CLI), onLinux('C:\\lens'), { recursive: true });
    cpSync('test/fixtures/windows/editor.cjs', onLinux('C:\\editor.cjs'));
  });

  afterAll(async () => {
    // This ends the processes of this prefix alone.
    await execa('wineserver', ['--kill'], { env: env(), reject: false });
    git.close();
    rmSync(home, { recursive: true });
  });

  /** A project at `P:\project`, whose working tree allocates twice as much as its last commit. */
  function project(files: Files = {}): TestWorkspace {
    const workspace = committed({ ...MEASURABLE, [TABLES]: TABLE, ...files });
    workspace.write({ 'cost.txt': '200' });
    addDrive('p', workspace.path('..'));
    return workspace;
  }

  function addDrive(letter: string, folder: string): void {
    symlinkSync(folder, drive(letter));
    onTestFinished(() => rmSync(drive(letter)));
  }

  /** Node cannot use a pipe from outside Wine, so its output goes to files. */
  async function node(folder: string, ...args: string[]) {
    const [out, err] = [join(home, 'stdout'), join(home, 'stderr')];
    const start = `const { spawnSync } = require('child_process'), [cwd, ...args] = process.argv.slice(1);
      process.exit(spawnSync(process.execPath, args, { cwd, stdio: 'inherit', timeout: 90000 }).status ?? 9)`;
    const script = `exec wine 'C:\\node\\node.exe' -e "$@" < /dev/null > '${out}' 2> '${err}'`;
    const { exitCode } = await execa('sh', ['-c', script, 'sh', start, folder, ...args], {
      env: env(),
      stdio: 'ignore',
      reject: false,
    });
    return { exitCode, stdout: readFileSync(out, 'utf8'), stderr: readFileSync(err, 'utf8') };
  }

  const lens = (...args: string[]) => node('P:\\project', 'C:\\lens\\cli.js', ...args);

  function expectRegression({ exitCode, stdout, stderr }: Awaited<ReturnType<typeof node>>): void {
    expect({ exitCode, stdout }, stderr).toEqual({
      exitCode: 1,
      stdout: expect.stringMatching(/shop::price .* 100 B +200 B .* src[\\/]main\.rs:2/),
    });
  }

  test('`run` finds a regression, and the editor marks it whatever the case of the drive letter', async () => {
    const workspace = project();
    expectRegression(await lens('run'));
    expect(workspace.git('worktree', 'list').split('\n')).toHaveLength(1);
    const uris = ['file:///P:/project', 'file:///p%3A/project/src/main.rs'];
    const { stdout } = await node('C:\\', 'editor.cjs', 'C:\\lens\\cli.js', ...uris, MEASURABLE['src/main.rs']);
    expect(JSON.parse(stdout).params).toMatchObject({ uri: uris[1], diagnostics: [{ range: { start: { line: 1 } } }] });
  });

  test('an absolute path is moved to the baseline, whatever the case of its drive letter', async () => {
    project({ 'bench.cjs': MEASURABLE['bench.cjs'].replace("'cost.txt',", 'process.argv[2],') });
    const args = ['run', '--', 'node', 'bench.cjs', 'P:\\project\\cost.txt'];
    expectRegression(await node('p:\\project', 'C:\\lens\\cli.js', ...args));
    expectRegression(await lens(...args.map((word) => word.replace('P:', 'p:'))));
  });

  test('a project on a `subst` drive is measured', async () => {
    const workspace = project({ [TABLES]: `${TABLE}harness = ["bench.cjs"]\n` });
    addDrive('s', workspace.root);
    expectRegression(await node('S:\\', 'C:\\lens\\cli.js', 'run'));
  });

  test('a missing program is named, and a batch file that fails is not called missing', async () => {
    project({ 'fails.cmd': '@exit /b 1\r\n' });
    expect((await lens('run', '--', 'no-such-program')).stderr).toContain('could not start (there is no such program)');
    expect((await lens('run', '--', './fails')).stderr).toContain('`./fails` exited with status 1');
  });

  test('a service that is ended before it writes its report is explained', async () => {
    const service = '["node", "-e", "setInterval(() => {}, 1000)"]';
    project({ [TABLES]: `[default]\ncommand = ["node", "-v"]\nservice = { command = ${service} }\n` });
    expect((await lens('run')).stderr).toContain('Windows ends a service before it can write a hotpath report');
  });

  test('a baseline whose folder is still in use costs no result', async () => {
    const daemon = `require('child_process').spawn(process.execPath, ['-e', 'setTimeout(() => {}, 120000)'],
      { detached: true, stdio: 'ignore' }).unref();`;
    project({ 'bench.cjs': `${MEASURABLE['bench.cjs']}\nif (cost === '100') ${daemon}` });
    const done = await lens('run');
    expectRegression(done);
    expect(done.stderr).toContain('A temporary folder could not be removed');
  });

  test('`setup` writes forward slashes, and the class path of Windows', async () => {
    const workspace = project({
      'java/pom.xml': 'jmh',
      'java/src/main/java/ABenchmark.java': 'import org.openjdk.jmh.annotations.*; @Benchmark',
    });
    expect((await lens('setup', '--tool', 'jmh', '--ci', 'github')).stdout).toContain(
      'Wrote .github/workflows/performance.yml.',
    );
    expect(workspace.read(TABLES)).toContain('"java/target/classes;java/target/test-classes;');
  });
});
