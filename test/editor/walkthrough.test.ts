// A new user follows the walkthrough, in a project where nothing has started the extension yet.
import { readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';

const editor = useEditor({
  copy: 'examples/orders',
  async prepare(workspace) {
    for (const folder of ['hotpath', 'rounded']) await rm(join(workspace, folder), { recursive: true });
  },
});
const heading = () => editor().panel.getByRole('heading', { level: 1 }).textContent();

async function clickInWalkthrough(step: string, button: string): Promise<void> {
  await editor().command('View: Close All Editors');
  await editor().command('Welcome: Open Walkthrough...');
  await editor().pick('Get started with Hotpath Lens');
  const card = editor().page.locator('.getting-started-step', { hasText: step });
  await card.locator('.step-title').click();
  await card.getByRole('button', { name: button, exact: true }).click();
}

test('Show Results starts the extension, and says where it looked', async () => {
  await clickInWalkthrough('Deal with a regression', 'Show Results');
  await expect.poll(heading).toBe('No results yet');
  await editor()
    .panel.getByRole('heading', { name: /^Looked in/ })
    .waitFor();
  await editor().screenshot('empty-panel');
});

test('Create Policy writes a policy and opens it', async () => {
  await clickInWalkthrough('Create a policy', 'Create Policy');
  await editor().focusReaches('hotpath/policy.toml');
  expect(await readFile(join(editor().workspace, 'hotpath/policy.toml'), 'utf8')).toContain('[functions.alloc]');
});

test('Run Benchmark says what it lacks', async () => {
  await clickInWalkthrough('Load results', 'Run Benchmark');
  await expect.poll(() => editor().notifications()).toContain('No benchmark has a `command`');
  const page = editor().page.frameLocator('iframe.webview.ready').frameLocator('#active-frame');
  await page.getByRole('heading', { name: 'Where results are found' }).waitFor();
  await editor().screenshot('walkthrough');
});

test.each([
  ['Open Results', 'A folder'],
  ['Fetch Comparison', 'No git remote names the repository'],
])('%s asks its first question', async (button, question) => {
  await clickInWalkthrough('Load results', button);
  await expect.poll(() => editor().page.locator('.quick-input-widget').innerText()).toContain(question);
  await editor().press('Escape');
});
