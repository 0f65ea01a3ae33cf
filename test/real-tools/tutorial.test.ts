import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { CLI } from '../support/cli';
import { TestWorkspace } from '../support/lsp-workspace';
import { describeWith } from '../support/skipping';

describeWith('go')('the tutorial', () => {
  test('its commands, as written, do what it says', async () => {
    const workspace = new TestWorkspace({ '../gitconfig': '[user]\nname = test\nemail = test@example.invalid\n' });
    mkdirSync(workspace.path('../bin'));
    symlinkSync(CLI, workspace.path('../bin/hotpath-lens'));
    const env = {
      PATH: workspace.path('../bin') + delimiter + process.env.PATH,
      GIT_CONFIG_GLOBAL: workspace.path('../gitconfig'),
    };
    const blocks = [...readFileSync('docs/tutorial.md', 'utf8').matchAll(/^```sh\n(.*?)^```$/gms)];
    const next = async (folder = 'tags') => {
      const script = blocks.shift()?.[1] ?? 'exit 9';
      const { exitCode, stdout } = await execa('sh', ['-ec', script], {
        cwd: workspace.path(folder),
        env,
        reject: false,
      });
      return [exitCode, stdout];
    };
    expect((await next('.'))[0]).toBe(0);
    expect(await next()).toEqual([0, expect.stringContaining('Wrote hotpath/gate.toml.')]);
    expect(await next()).toEqual([1, expect.stringMatching(/BenchmarkClean.*2 regressions/s)]);
    expect(await next()).toEqual([0, expect.stringContaining('1. tags.go:9 ')]);
    expect((await next())[0]).toBe(0);
    expect(blocks).toEqual([]);
  });
});
