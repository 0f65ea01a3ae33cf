// Each way to install must do the main job with nothing from the checkout within reach.
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { execa, execaNode } from 'execa';
import { unzipSync } from 'fflate';
import { afterAll, expect, test } from 'vitest';

const scratch = await mkdtemp(join(tmpdir(), 'hotpath-lens-install-'));
afterAll(() => rm(scratch, { recursive: true }));

test('the .vsix is small, whole, and does the main job', async () => {
  const vsix = join(scratch, 'hotpath-lens.vsix');
  await execaNode('scripts/package.mjs', [vsix]);
  expect((await stat(vsix)).size).toBeLessThan(3_000_000);
  const unpacked = join(scratch, 'vsix');
  for (const [path, bytes] of Object.entries(unzipSync(await readFile(vsix)))) {
    await mkdir(dirname(join(unpacked, path)), { recursive: true });
    await writeFile(join(unpacked, path), bytes);
  }
  const extension = join(unpacked, 'extension');
  const needed = ['LICENSE.txt', 'readme.md', 'media/icon.png', 'media/screenshot.png', 'docs/extension.md'];
  expect(needed.filter((path) => !existsSync(join(extension, path)))).toEqual([]);
  const notices = await readFile(join(extension, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['vscode-languageclient', 'smol-toml', '@vscode/tree-sitter-wasm', 'preact']) {
    expect(notices).toContain(`\n${name} `);
  }
  expect(notices).not.toContain('\nvitest ');
  await expectMainJob(process.execPath, join(extension, 'dist/cli.js'));
});

test('the npm tarball does the main job', async () => {
  const packed = await execa('npm', ['pack', '--ignore-scripts', '--silent', '--pack-destination', scratch]);
  await expectMainJob(await install(join(scratch, packed.stdout.trim())));
});

test("the README's install commands, as written, give a command that does the main job", async () => {
  // A repository of the working tree, so that uncommitted changes are tested too.
  const repository = join(scratch, 'repository');
  const listed = await execa('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard']);
  for (const path of listed.stdout.split('\0').filter(existsSync)) await cp(path, join(repository, path));
  const git = execa({ cwd: repository });
  await git`git init`;
  await git`git add --all`;
  await git`git -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false commit --message Snapshot`;
  const [, commands = ''] = /^## Install\n.*?^```sh\n(.*?)^```$/ms.exec(await readFile('README.md', 'utf8')) ?? [];
  const prefix = join(scratch, 'global');
  const env = { npm_config_prefix: prefix, npm_config_global_prefix: prefix, npm_config_prefer_offline: 'true' };
  await execa('sh', ['-ec', commands], { cwd: repository, env });
  await expectMainJob(join(prefix, 'bin/hotpath-lens'));
});

test('the README lists every page of the manual', async () => {
  const readme = await readFile('README.md', 'utf8');
  expect((await readdir('docs')).filter((page) => !readme.includes(`(docs/${page})`))).toEqual([]);
});

/** Installs into a new project, and gives the path of the command. */
async function install(specifier: string): Promise<string> {
  const cwd = await mkdtemp(join(scratch, 'user-'));
  await writeFile(join(cwd, 'package.json'), '{}');
  await execa('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', specifier], { cwd });
  return join(cwd, 'node_modules/.bin/hotpath-lens');
}

async function expectMainJob(program: string, ...args: string[]): Promise<void> {
  const cwd = join(await mkdtemp(join(scratch, 'project-')), 'orders');
  await mkdir(cwd);
  for (const path of ['Cargo.toml', 'hotpath', 'src']) {
    await cp(join('examples/orders', path), join(cwd, path), { recursive: true });
  }
  const run = (command: string) => execa(program, [...args, command], { cwd, reject: false });
  expect(await run('validate-policy')).toMatchObject({ exitCode: 0, stderr: '' });
  const { exitCode, stdout, stderr } = await run('compare');
  expect({ exitCode, stderr }).toEqual({ exitCode: 1, stderr: '' });
  expect(stdout).toContain('orders::pricing::price_order');
  expect(stdout).toMatch(/src\/pricing\.rs:\d+/);
}
