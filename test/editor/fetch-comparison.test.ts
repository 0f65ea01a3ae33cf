import { cp, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { execa, execaNode } from 'execa';
import { expect, test } from 'vitest';
import { codeServer, useEditor } from '../support/editor';
import { GOOD_TOKEN, standInHotpath } from '../support/editor-hotpath';
import { isRunning } from '../support/measuring';

const { profile } = codeServer;
// VS Code shows three notifications in 800 ms at most, so an instant reply could go unseen.
const hotpath = await standInHotpath(profile, 850);
const CI_POLICY = join(profile, 'ci-policy.toml');
const budget = '[[functions.budgets]]\nmatch = "*::parse_order"\nalloc = { avg = "10 B" }\n';
await writeFile(CI_POLICY, `${await readFile('examples/orders/hotpath/policy.toml', 'utf8')}\n${budget}`);
const compare = ['compare', '--benchmark', 'nightly', '--format', 'json', '--full', '--precise', '--policy', CI_POLICY];
const sides = ['--base', 'hotpath/base.json', '--head', 'hotpath/head.json'];
const { stdout: body } = await execaNode(resolve('dist/cli.js'), [...compare, ...sides], {
  cwd: 'examples/orders',
  reject: false,
});
let commit = '';

const editor = useEditor({
  copy: 'examples/orders',
  files: { '.github/workflows/bench.yml': 'env:\n  HOTPATH_BENCHMARK: nightly\n', 'hotpath/import-policy.toml': '' },
  settings: { 'hotpathLens.hotpathPath': hotpath.program },
  async prepare(cwd) {
    for (const name of ['base.json', 'head.json']) await rm(join(cwd, 'hotpath', name));
    const git = execa({ cwd });
    await git`git init`;
    await git`git remote add origin git@example.com:acme/shop.git`;
    await git`git -c user.name=test -c user.email=test@example.com -c commit.gpgSign=false commit --allow-empty -m Start`;
    commit = (await git`git rev-parse HEAD`).stdout;
  },
});
const notifications = () => editor().notifications();
const lastCall = async () => (await hotpath.calls()).at(-1);

test('it offers known benchmarks, and names the remedy for a missing program', async () => {
  await rename(hotpath.program, `${hotpath.program}.away`);
  await editor().command('Hotpath Lens: Fetch Comparison...');
  await editor().page.getByPlaceholder('Which benchmark?').waitFor();
  const offered = () => editor().page.locator('.quick-input-list .label-name').allTextContents();
  await expect.poll(offered).toEqual(expect.arrayContaining(['nightly', 'import', 'default']));
  await editor().pick('nightly');
  await editor().pick('The current commit');
  await expect.poll(notifications).toMatch(/was not found.*cargo install hotpath/);
  await rename(`${hotpath.program}.away`, hotpath.program);
});

test('it asks for a token, and again after a wrong one', async () => {
  await hotpath.replyWith({ stderr: '{"error":"No such report.","code":"not_found"}' });
  await editor().clickInNotification('Try Again');
  await editor().answer('API token', 'hp_wrong');
  await expect.poll(notifications).toContain('refused the token');
  await editor().clickInNotification('Try Again');
  await editor().answer('API token', GOOD_TOKEN);
  await expect.poll(notifications).toMatch(/no "nightly" report for commit .* yet/);
  await editor().screenshot('fetch-not-uploaded');
});

test('exit 1 with a body is saved and shown, with the token that was kept', async () => {
  await hotpath.replyWith({ stdout: body, exitCode: 1 });
  await editor().clickInNotification('Try Again');
  await expect.poll(() => editor().status()).toMatch(/1 regression/);
  await editor()
    .panel.getByRole('treeitem', { name: /price_order/ })
    .first()
    .waitFor();
  expect((await lastCall())?.args.join(' ')).toBe(
    `cloud diff --repo acme/shop --benchmark nightly --commit ${commit} --full --precise`,
  );
  expect(await readFile(join(editor().workspace, '.hotpath/comparison-nightly.json'), 'utf8')).toBe(`${body}\n`);
  await editor().screenshot('fetched');
});

test('a fetch that gives an unusable comparison leaves the last one', async () => {
  await hotpath.replyWith({ stdout: '{"verdict":{}}', exitCode: 0 });
  await editor().command('Hotpath Lens: Fetch Comparison...');
  await editor().pick('nightly');
  await editor().pick('The current commit');
  await expect.poll(notifications).toContain('Your earlier results were kept');
  expect(await readFile(join(editor().workspace, '.hotpath/comparison-nightly.json'), 'utf8')).toBe(`${body}\n`);
});

test('a budget that broke in CI has a row under a policy that lacks it', async () => {
  await editor()
    .panel.getByRole('treeitem', { name: /^Broken budget in CI: .*parse_order/ })
    .click();
  const details = editor().panel.getByRole('region', { name: 'Details' });
  await expect.poll(() => details.textContent()).toMatch(/In CI: .*policy\.toml does not flag it/);
  await editor().screenshot('found-in-ci');
});

test('Self-Test and Show Baseline offer a choice where what is on screen will not do', async () => {
  await editor().command('Hotpath Lens: Self-Test Gate');
  await editor().page.getByPlaceholder('is a comparison. Which results should be used?').waitFor();
  await editor().pick('A file');
  await editor().chooseFile('Results of one run', 'rounded', 'head.json');
  await expect.poll(notifications).toMatch(/hotpath\/policy\.toml.*The terminal has the details/);

  await cp('examples/orders/hotpath/base.json', join(editor().workspace, 'hotpath/baselines/weekly/baseline.json'));
  await editor().command('Hotpath Lens: Show Baseline');
  await editor().pick('weekly');
  await editor().preview.getByRole('heading', { name: 'Baseline of weekly' }).waitFor();
  await editor().command('Notifications: Clear All Notifications');
});

test('fetching a pull request can be cancelled, and leaves nothing running', async () => {
  await hotpath.replyWith({ hangs: true });
  await editor().command('Hotpath Lens: Fetch Comparison...');
  await editor().pick('nightly');
  await editor().pick('A pull request');
  await editor().answer("pull request's number", '#128');
  await expect.poll(async () => (await lastCall())?.args.join(' ')).toContain('--pr 128');
  await editor().clickInNotification('Cancel');
  await expect.poll(async () => (await lastCall())?.pids.map(isRunning)).toEqual([false, false]);
  expect(await editor().status()).toMatch(/1 regression/);
});

test('the token is in no file of the workspace, the settings or the logs', async () => {
  const listings = [editor().workspace, join(profile, 'data')].map((folder) =>
    readdir(folder, { recursive: true, withFileTypes: true }),
  );
  const paths = (await Promise.all(listings))
    .flat()
    .flatMap((file) => (file.isFile() ? join(file.parentPath, file.name) : []));
  expect(paths).toContainEqual(expect.stringMatching(/Hotpath Lens\.log$/));
  for (const path of paths) expect((await readFile(path, 'utf8')).includes(GOOD_TOKEN), path).toBe(false);
});
