import { execFile } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { toolForTests } from '../../scripts/tools.mjs';
import { POLICY_TEXT, SOURCE, shop } from '../support/lsp-fixtures';
import { TestWorkspace } from '../support/lsp-workspace';

test('Neovim, set up as the manual shows, gets diagnostics, marks and the ignore fix', async ({ skip }) => {
  const neovim = toolForTests('nvim');
  if (!neovim) return skip('Neovim was not found.');

  const setUp = /```lua\n(.*?)```/s.exec(readFileSync('docs/other-editors.md', 'utf8'))?.[1] ?? '';
  const home = new TestWorkspace({ 'init.lua': setUp, 'bin/hotpath-lens': '#!/bin/sh\nexec "$NODE" "$CLI" "$@"\n' });
  chmodSync(home.path('bin/hotpath-lens'), 0o755);
  const project = new TestWorkspace(shop());
  const env = {
    PATH: `${home.path('bin')}${path.delimiter}${process.env.PATH}`,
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
