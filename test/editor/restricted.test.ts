// Restricted Mode, on a project that lies deep inside a larger workspace.
import { cp } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';

const PROJECT = 'services/orders';
const PRICING = 'src/pricing.rs';

const editor = useEditor({
  restricted: true,
  async prepare(workspace) {
    for (const path of ['Cargo.toml', 'hotpath', 'src']) {
      await cp(join('examples/orders', path), join(workspace, PROJECT, path), { recursive: true });
    }
  },
});

test('results are judged and marked without trust', async () => {
  await editor().page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor();
  await editor().statusItem.waitFor();
  await editor().open(`${PROJECT}/${PRICING}`);
  await expect.poll(() => editor().status()).toMatch(/1 regression/);
  await expect.poll(() => editor().squiggles(PRICING, 'error')).toBe(1);
  await editor().statusItem.hover();
  await editor().page.locator('.workbench-hover', { hasText: 'hotpath/policy.toml' }).waitFor();
  await editor().screenshot('restricted');
});

test('Run Benchmark refuses', async () => {
  await editor().command('Hotpath Lens: Run Benchmark...');
  await expect.poll(() => editor().notifications()).toContain('Run Benchmark runs programs');
  await editor().command('Notifications: Clear All Notifications');
});

test('Fetch Comparison waits for trust', async () => {
  await editor().command('Hotpath Lens: Fetch Comparison...');
  await expect.poll(() => editor().notifications()).toContain('needs a trusted workspace');
  await editor().clickInNotification('Manage Trust');
  await editor()
    .page.locator('.workspace-trust-editor')
    .getByRole('button', { name: /^Trust(,|$)/ })
    .first()
    .click();
  await editor().page.locator('.statusbar-item', { hasText: 'Restricted Mode' }).waitFor({ state: 'detached' });
  await editor().command('Hotpath Lens: Fetch Comparison...');
  await editor().page.getByPlaceholder('OWNER/NAME').waitFor();
});
