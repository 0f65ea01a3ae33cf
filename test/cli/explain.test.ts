import { cpSync, existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readExplanation, readFlameGraph } from '../../server/src/workspace/profiles/store';
import { cli } from '../support/cli';
import { type Files, TestWorkspace, under } from '../support/lsp-workspace';
import { committed, READING_TABLE, SCRIPTED } from '../support/measuring';

const BEFORE = 'def price(order):\n    lines = order.lines\n    return total(lines)\n';
const AFTER = '# Prices.\ndef price(order):\n    lines = deepcopy(order.lines)\n    return total(lines)\n';
const BASE = 'price (shop.py:2) 10\nprice (shop.py:3) 500\n';
const HEAD = 'price (shop.py:3);deepcopy (copy.py:146) 400\nprice (shop.py:4) 500\n';

/** Its `profile` command copies each side's own `stacks`. */
function regressed(table = 'profile = ["cp", "stacks", "{out}"]\n'): TestWorkspace {
  const files = { ...SCRIPTED, 'shop.py': BEFORE, stacks: BASE, 'hotpath/benchmarks.toml': READING_TABLE + table };
  const workspace = committed(files);
  workspace.write({ 'shop.py': AFTER, stacks: HEAD, 'lib.sh': 'echo 20\n' });
  return workspace;
}

function withProfiles(workspace: TestWorkspace, more: Files, ...args: string[]) {
  workspace.write({ 'base.txt': BASE, 'head.txt': HEAD, ...more });
  return cli(workspace.root, ['explain', '--base', 'base.txt', '--head', 'head.txt', ...args]);
}

const run = (workspace: TestWorkspace, format: string) =>
  cli(workspace.root, ['run', '--against', 'main', '--explain', '--format', format]);

describe('run --explain', () => {
  test('adds the explanation and keeps it with the profiles, and `explain` then needs no argument', async () => {
    const workspace = regressed();
    const { status, json } = run(workspace, 'json');
    const suspect = { file: 'shop.py', line: 3, function: 'price', base: 10, head: 400, delta: 390, changed: true };
    const explanation = { unit: 'samples', base_total: 510, head_total: 900, scale: 1, notes: [] };
    const expected = { ...explanation, suspects: [{ ...suspect, kind: 'direct', path: ['price', 'deepcopy'] }] };
    expect([status, json().explanation]).toEqual([1, expected]);
    expect(workspace.read('.hotpath/default/.profiles/base/stacks')).toBe(BASE);
    expect(await readExplanation(workspace.root, 'default')).toMatchObject({
      entry: 'cost',
      explanation: { suspects: [suspect] },
    });
    expect(await readFlameGraph(workspace.root, 'default')).toMatchObject({
      base: [510, 510, 0],
      head: [900, 900, 400],
    });
    expect(cli(workspace.root, ['explain', '--format', 'json']).json()).toEqual(expected);
    expect(cli(workspace.root, ['compare', '--format', 'json']).json().state).toBe('regressed');
  });

  test('does not scale by the measured change once the code was edited again', () => {
    const workspace = regressed();
    cli(workspace.root, ['run', '--against', 'main']);
    workspace.write({ 'shop.py': BEFORE.replace('total(lines)', 'total(lines) or 0'), stacks: BASE });
    expect(cli(workspace.root, ['explain', '--format', 'json']).json()).toMatchObject({ scale: 1, suspects: [] });
  });

  test('puts the suspect on its line in SARIF', () => {
    const { results } = run(regressed(), 'sarif').json().runs[0];
    expect(results.find(({ ruleId }: { ruleId: string }) => ruleId === 'cause').locations[0].physicalLocation).toEqual({
      artifactLocation: { uri: 'shop.py' },
      region: { startLine: 3, startColumn: 5, endLine: 3, endColumn: 34 },
    });
  });

  test.each([
    ['github', '::warning file=shop.py,line=3,col=5,title=default%3A cause::The likeliest cause: 10 → 400 samples'],
    ['markdown', '1. `shop.py:3` in `price`: **10 → 400 samples (+390)**\n    - `lines = deepcopy(order.lines)`'],
    ['text', '  1. shop.py:3  price  10 → 400 samples (+390)\n     lines = deepcopy(order.lines)\n'],
  ])('names it in %s', (format, text) => {
    expect(run(regressed(), format).stdout).toContain(text);
  });

  test('profiles nothing when nothing regressed', () => {
    const workspace = regressed();
    workspace.write({ 'lib.sh': 'echo 10\n' });
    expect(run(workspace, 'json').json()).not.toHaveProperty('explanation');
    expect(existsSync(workspace.path('.hotpath/default/.profiles'))).toBe(false);
  });

  test('keeps the verdict when the profiler writes nothing, and says so', () => {
    const { status, stdout } = run(regressed('profile = ["true"]\n'), 'text');
    expect(stdout).toContain("note: The regression is not explained. The baseline's command `true` wrote no profile");
    expect(status).toBe(1);
  });
});

describe('explain with two profiles', () => {
  test('follows a rename that is not staged, and leaves the index alone', () => {
    const body = `${BEFORE}\n\ndef total(lines):\n    return sum(line.cents for line in lines)\n`;
    const workspace = committed({ 'old shop.py': body });
    workspace.remove('old shop.py');
    const files = {
      'neü shop.py': `# Prices.\n${body}`,
      'base.txt': 'price (old shop.py:3) 500\n',
      'head.txt': 'price (neü shop.py:4) 600\n',
    };
    expect(withProfiles(workspace, files, '--against', 'main', '--format', 'json').json()).toMatchObject({
      suspects: [],
      notes: [expect.stringContaining('does not show the cause')],
    });
    expect(workspace.git('diff', '--cached', '--name-only')).toBe('');
    expect(workspace.git('ls-files')).toBe('old shop.py');
  });

  test('names files from the git root, also for a project in a folder', () => {
    const workspace = committed(under('api', { 'shop.py': BEFORE, 'hotpath/gate.toml': '' }));
    workspace.write(under('api', { 'shop.py': AFTER.replaceAll('\n', '\r\n'), 'base.txt': BASE, 'head.txt': HEAD }));
    const args = ['explain', '--base', 'base.txt', '--head', 'head.txt', '--format', 'json'];
    expect(cli(workspace.path('api'), args).json()).toMatchObject({
      suspects: [{ file: 'api/shop.py', line: 3, base: 10 }],
      notes: [expect.stringContaining('`main` is taken for it')],
    });
  });

  test('takes a patch in place of git, and refuses one that does not lead to the files', () => {
    const patch = `--- a/shop.py\n+++ b/shop.py\n@@ -1,3 +1,4 @@\n+# Prices.\n def price(order):\n-    lines = order.lines\n+    lines = deepcopy(order.lines)\n     return total(lines)\n`;
    const workspace = new TestWorkspace({ 'shop.py': AFTER, 'change.patch': patch });
    expect(withProfiles(workspace, {}, '--diff', 'change.patch').stdout).toContain('1. shop.py:3');
    expect(withProfiles(workspace, { 'shop.py': BEFORE }, '--diff', 'change.patch')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('does not lead to `shop.py`'),
    });
  });
});

test('the example is explained from its real profiles', () => {
  const workspace = new TestWorkspace({});
  cpSync('examples/orders', workspace.root, { recursive: true, filter: (path) => !/target|\.hotpath/.test(path) });
  const profiles = ['--base', 'profiles/base.json.gz', '--head', 'profiles/head.json.gz', '--diff', 'regression.patch'];
  const { unit, suspects } = cli(workspace.root, ['explain', ...profiles, '--format', 'json']).json();
  expect([unit, suspects[0]]).toMatchObject(['bytes', { file: 'src/pricing.rs', line: 19, base: 0, changed: true }]);
});
