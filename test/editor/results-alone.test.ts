// A project with results but no policy, in a target/ folder that git and VS Code are told to leave alone.
import { cp, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';

async function writeResults(workspace: string): Promise<void> {
  for (const name of ['base.json', 'head.json']) {
    await cp(join('examples/orders/hotpath', name), join(workspace, 'target/hotpath', name));
  }
}

const editor = useEditor({
  copy: 'examples/orders',
  files: { '.gitignore': '/target\n' },
  settings: { 'files.watcherExclude': { '**/target/**': true } },
  async prepare(workspace) {
    for (const folder of ['hotpath', 'rounded']) await rm(join(workspace, folder), { recursive: true });
    await writeResults(workspace);
  },
});
const status = () => editor().status();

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
