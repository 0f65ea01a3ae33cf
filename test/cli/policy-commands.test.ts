import { symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { cli } from '../support/cli';
import { POLICY, POLICY_TEXT, readings, shop, without } from '../support/lsp-fixtures';
import { type Files, TestWorkspace } from '../support/lsp-workspace';

function validate(files: Files, ...args: string[]) {
  return cli(new TestWorkspace(files).root, ['validate-policy', '--format', 'json', ...args]);
}

describe('validate-policy', () => {
  test('lists every problem with its line, column and code', () => {
    const { status, json } = validate({ [POLICY]: 'pr_check = "yes"\r\n[functions.alloc]\r\n  min_chnage = 5\r\n' });
    expect(status).toBe(1);
    expect(json()).toMatchObject({
      path: POLICY,
      valid: false,
      problems: [
        { line: 1, column: 12, code: 'unknown-value' },
        { line: 3, column: 3, code: 'unknown-key' },
      ],
    });
  });

  test('keeps advice, also that from the results, apart from problems', () => {
    const { status, json } = validate(
      shop({ [POLICY]: 'pr_check = "fail"\n[functions.alloc]\nignore = ["nothing::*"]\n' }),
    );
    expect([status, json().problems, json().advice.map(({ line }: { line: number }) => line)]).toEqual([0, [], [1, 3]]);
  });

  test.each([
    ['blank', ' \n'],
    ['UTF-8', Buffer.from(`\ufeff${POLICY_TEXT}`, 'utf16le')],
    ['larger than 65536 bytes', `#${'x'.repeat(65_536)}`],
  ])('a file that cannot be used has one problem for the whole file: %s', (cause, content) => {
    expect(validate({ [POLICY]: content }).json().problems).toMatchObject([
      { line: null, message: expect.stringContaining(cause) },
    ]);
  });

  test('accepts a file of exactly the largest size, and one with a byte order mark', () => {
    expect(
      [`#${'x'.repeat(65_535)}`, `\ufeff${POLICY_TEXT}`].map((text) => validate({ [POLICY]: text }).status),
    ).toEqual([0, 0]);
  });

  test("takes a benchmark's own file, a gate, or standard input", () => {
    expect(
      validate({ [POLICY]: POLICY_TEXT, 'hotpath/ci-policy.toml': 'x = 1' }, '--benchmark', 'ci').json(),
    ).toMatchObject({ path: 'hotpath/ci-policy.toml', valid: false });
    expect(validate({ 'hotpath/gate.toml': '[load.timing]' }).json()).toMatchObject({
      path: 'hotpath/gate.toml',
      valid: true,
    });
    const { stdout } = cli(new TestWorkspace({}).root, ['validate-policy', '--file', '-'], { input: '[load.timing]' });
    expect(stdout).toMatch(/^-:1:2: error: .*gate/);
  });

  test('refuses a link that leaves the repository', () => {
    const workspace = new TestWorkspace({
      '.git/HEAD': '',
      'hotpath/benchmarks.toml': '',
      '../outside.toml': POLICY_TEXT,
    });
    symlinkSync(workspace.path('../outside.toml'), workspace.path(POLICY));
    expect(cli(workspace.root, ['validate-policy']).stdout).toContain('outside the repository');
  });

  test('says so on standard error when there is no file, and takes one way of naming it', () => {
    expect(validate({})).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringContaining('No policy was found'),
    });
    expect(validate({}, '--file', 'a', '--benchmark', 'b').status).toBe(2);
  });
});

describe('init', () => {
  test('writes a policy whose check fails on a regression, and replaces one only when forced', () => {
    const workspace = new TestWorkspace(without(shop(), POLICY));
    expect(cli(workspace.root, ['init', '--format', 'json']).json()).toEqual({ path: POLICY, replaced: false });
    expect(cli(workspace.root, ['compare', '--format', 'json']).json().check).toBe('failure');
    workspace.write({ [POLICY]: '# Mine.' });
    expect([cli(workspace.root, ['init']).status, workspace.read(POLICY)]).toEqual([1, '# Mine.']);
    expect(cli(workspace.root, ['init', '--force', '--format', 'json']).json().replaced).toBe(true);
  });

  test("writes a benchmark's gate from its results", () => {
    const workspace = new TestWorkspace({
      '.hotpath/size/base.json': readings({ app: 1 }),
      '.hotpath/size/head.json': readings({ app: 2 }),
    });
    expect(cli(workspace.root, ['init', '--gate', '--benchmark', 'size']).stdout).toBe(
      'Wrote hotpath/size-gate.toml.\n',
    );
    expect(cli(workspace.root, ['compare', '--format', 'json']).json().verdict.regressions).toBe(1);
  });

  test('never writes through a link', () => {
    const workspace = new TestWorkspace({ 'hotpath/benchmarks.toml': '', 'other.txt': 'kept' });
    symlinkSync(workspace.path('other.txt'), workspace.path(POLICY));
    expect([cli(workspace.root, ['init', '--force']).status, workspace.read('other.txt')]).toEqual([1, 'kept']);
  });
});
