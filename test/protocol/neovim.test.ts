import { execFile } from 'node:child_process';
import { accessSync, chmodSync, constants, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { POLICY_TEXT, SOURCE, shop } from '../support/lsp-fixtures';
import { TestWorkspace } from '../support/lsp-workspace';

const { PATH = '', HOTPATH_LENS_TOOLS, HOTPATH_LENS_REQUIRE_TOOLS } = process.env;
const MISSING = 'Neovim was not found on PATH or in $HOTPATH_LENS_TOOLS/bin.';

function findNeovim(): string | undefined {
  const folders = [
    ...(HOTPATH_LENS_TOOLS ? [path.join(HOTPATH_LENS_TOOLS, 'bin')] : []),
    ...PATH.split(path.delimiter),
  ];
  return folders.map((folder) => path.join(folder, 'nvim')).find(isProgram);
}

function isProgram(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

test('Neovim, set up as the manual shows, gets diagnostics, marks and the ignore fix', async ({ skip }) => {
  const neovim = findNeovim();
  if (!neovim && HOTPATH_LENS_REQUIRE_TOOLS) throw new Error(MISSING);
  if (!neovim) return skip(MISSING);

  const setUp = /```lua\n(.*?)```/s.exec(readFileSync('docs/other-editors.md', 'utf8'))?.[1] ?? '';
  const home = new TestWorkspace({ 'init.lua': setUp, 'bin/hotpath-lens': '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n' });
  chmodSync(home.path('bin/hotpath-lens'), 0o755);
  const project = new TestWorkspace(shop());
  const env = {
    PATH: `${home.path('bin')}${path.delimiter}${PATH}`,
    HOME: home.root,
    NODE: process.execPath,
    CLI: path.resolve('dist/cli.js'),
    STORY: path.resolve('test/protocol/neovim-story.lua'),
  };
  const args = ['--headless', '-n', '-u', home.path('init.lua'), '-c', 'lua dofile(vim.env.STORY)', SOURCE];
  const { stdout } = await promisify(execFile)(neovim, args, { cwd: project.root, env, timeout: 55_000 });

  expect(JSON.parse(stdout)).toEqual({
    flagged: { code: 'regression', line: 0, column: 7 },
    mark: expect.stringContaining('+50'),
    policy: `${POLICY_TEXT}ignore = ["shop::price"]`,
    problems_left: 0,
  });
});
