// A project with results but no policy, in a target/ folder that git and VS Code are told to leave alone.
import { cp, mkdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';
import { BASE, BEFORE, HEAD, report, shop } from '../support/lsp-fixtures';

async function writeResults(workspace: string): Promise<void> {
  for (const name of ['base.json', 'head.json']) {
    await cp(join('examples/orders/hotpath', name), join(workspace, 'target/hotpath', name));
  }
}

const editor = useEditor({
  copy: 'examples/orders',
  files: { '.gitignore': '/target\n' },
  settings: { 'editor.inlayHints.maximumLength': 0, 'files.watcherExclude': { '**/target/**': true } },
  async prepare(workspace) {
    for (const folder of ['hotpath', 'rounded']) await rm(join(workspace, folder), { recursive: true });
    await writeResults(workspace);
  },
});
const status = () => editor().status();
const inWorkspace = (path: string) => join(editor().workspace, path);
const heading = () => editor().panel.getByRole('heading', { level: 1 }).textContent();
const picker = () => editor().panel.getByRole('combobox', { name: 'Benchmark' });
const options = () => picker().getByRole('option', { includeHidden: true }).allTextContents();

test('results alone start the extension, and are not passed off as judged', async () => {
  await expect.poll(status).toMatch(/not judged|no policy/i);
  await editor().open('src/pricing.rs');
});

test('Create Policy writes one that judges them', async () => {
  await editor().command('Hotpath Lens: Create Policy');
  await expect.poll(status).toMatch(/\d regression/);
  expect(await readFile(join(editor().workspace, 'hotpath/policy.toml'), 'utf8')).toContain('[functions.alloc]');
  await editor().screenshot('create-policy');
});

test('marks go with a deleted target/, and come back with new results', async () => {
  const marks = async () =>
    (await editor().squiggles('src/pricing.rs', 'error')) + (await editor().squiggles('src/pricing.rs', 'warning'));
  await expect.poll(marks).toBeGreaterThan(0);
  await rm(join(editor().workspace, 'target'), { recursive: true });
  await expect.poll(status).toMatch(/no results/i);
  await expect.poll(marks).toBe(0);
  await writeResults(editor().workspace);
  await expect.poll(marks).toBeGreaterThan(0);
});

test('the walkthrough ticks the steps that are done, although no command loaded the results', async () => {
  await editor().command('Welcome: Open Walkthrough...');
  await editor().pick('Get started with Hotpath Lens');
  const ticked = editor().page.locator('.getting-started-step:has(.complete) .step-title');
  await expect.poll(() => ticked.allTextContents()).toEqual(['Create a policy', 'Load results']);
});

test('findings follow a source file that was open, when it is moved away and back', async () => {
  await editor().command('View: Close All Editors');
  await expect.poll(() => editor().problems()).toContain('price_order');
  await rename(inWorkspace('src/pricing.rs'), inWorkspace('pricing.txt'));
  await expect.poll(() => editor().problems()).toMatch(/price_order.*Not located/);
  expect(await editor().problems()).not.toMatch(/^pricing\.rs/m);
  await rename(inWorkspace('pricing.txt'), inWorkspace('src/pricing.rs'));
  await expect.poll(() => editor().problems()).toMatch(/^pricing\.rs.*\n.*price_order/m);
  expect(await editor().problems()).not.toContain('Not located');
  await editor().press('Control+J');
  await editor().statusItem.click();
});

test('a project that is added is found, and its pass goes everywhere when its result is cut short', async () => {
  const passing = report({ ...BEFORE, price: 101 });
  const older = { '.hotpath/default/base.json': report(BEFORE), '.hotpath/default/head.json': passing };
  for (const [path, text] of Object.entries({ ...older, ...shop({ [BASE]: report(BEFORE), [HEAD]: passing }) })) {
    await mkdir(dirname(inWorkspace(`shop/${path}`)), { recursive: true });
    await writeFile(inWorkspace(`shop/${path}`), text);
  }
  await picker().click();
  await picker().getByRole('option', { name: /^shop/ }).click();
  await editor().panel.locator('.verdict > :is(.icon-passed, .icon-passed_with_warnings)').waitFor();

  await writeFile(inWorkspace(`shop/${HEAD}`), passing.slice(0, 99));
  const invalid = 'Invalid: results cannot be read';
  await expect.poll(heading).toBe(invalid);
  await expect.poll(status).toContain(`shop: ${invalid}`);
  expect(await options()).toContain(`shop: ${invalid}`);
  expect(await editor().panel.locator('.alert').allTextContents()).toEqual([
    expect.stringMatching(/^hotpath\/head\.json: /),
  ]);
  expect(await editor().panel.locator('main').textContent()).not.toContain('would pass');
  await editor().panel.getByRole('button', { name: 'Copy the verdict' }).click();
  await expect.poll(() => editor().page.evaluate(() => navigator.clipboard.readText())).toContain(invalid);
  await editor().screenshot('unreadable');
});

test('after a reload no older pass stands in, and restored code is not called changed', async () => {
  const source = inWorkspace('src/pricing.rs');
  const measured = await readFile(source, 'utf8');
  const marked = () =>
    editor()
      .visibleText('src/pricing.rs')
      .then((text) => /pub fn price_order.*/.exec(text)?.[0]);
  await editor().open('src/pricing.rs', 17);
  await editor().press('End', 'Enter');
  await editor().type('let edited = 1;');
  await editor().press('Control+S');
  await expect.poll(marked).toContain('changed since');
  await editor().page.locator('.tab.dirty').waitFor({ state: 'detached' });

  await editor().reloadWindow();
  await expect.poll(status).toContain('shop: Invalid');
  await expect.poll(marked).toContain('%');
  await editor().open('src/pricing.rs', 18);
  await editor().command('Delete Line');
  await editor().press('Control+S');
  await expect.poll(() => readFile(source, 'utf8')).toBe(measured);
  await expect.poll(marked).toMatch(/^(?!.*changed).*%/);
});
