import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';
import { serversIn, testWithServer } from '../support/editor-processes';

const POLICY = 'hotpath/policy.toml';
const PRICING = 'src/pricing.rs';
const INVOICE = 'src/invoice.rs';
const original = await readFile(join('examples/orders', POLICY), 'utf8');
const THRESHOLD_LINE = original.split('\n').indexOf('min_percent_change = 20') + 1;
const LINE_END = 200;

const editor = useEditor({ copy: 'examples/orders', viewport: { width: 1600, height: 1000 } });
const status = () => editor().status();
const policyText = () => editor().visibleText(POLICY);
const errorsIn = (path: string) => () => editor().squiggles(path, 'error');

test('opening the project shows its verdict', async () => {
  await expect.poll(status).toMatch(/1 regression/);
});

test('a policy is highlighted with no TOML extension installed', async () => {
  await editor().open(POLICY);
  const tokens = ['min_percent_total', 'fail"', '20', '# Allocations', 'functions'];
  const colours = async () => new Set(await Promise.all(tokens.map((token) => editor().colourOf(POLICY, token)))).size;
  await expect.poll(colours).toBe(tokens.length);
});

test('a policy is validated and completed as it is typed', async () => {
  await editor().open(POLICY, THRESHOLD_LINE, LINE_END);
  await editor().type('\nmin_cals = 5');
  await expect.poll(errorsIn(POLICY)).toBe(1);
  await expect.poll(() => editor().problems()).toMatch(/unknown field `min_cals`/);
  await editor().screenshot('validation');

  await editor().switchTo(POLICY);
  await editor().press('Shift+Home', 'Backspace');
  await editor().type('min_ca');
  await editor().page.locator('.suggest-widget .monaco-list-row.focused', { hasText: 'min_calls' }).waitFor();
  await editor().screenshot('completion');
  await editor().press('Enter');
  await expect.poll(policyText).toMatch(/^min_calls = \d+/m);
  await expect.poll(errorsIn(POLICY)).toBe(0);
  await editor().command('File: Revert File');
  await editor().open('src/main.rs');
  await editor().command('View: Close Other Editors in Group');
});

test('choosing the regression in the panel opens its function, which is marked', async () => {
  await editor().statusItem.click();
  await expect.poll(() => editor().panel.getByRole('heading', { level: 1 }).textContent()).toMatch(/1 regression/);
  await editor()
    .panel.getByRole('treeitem', { name: /price_order/ })
    .first()
    .click();
  await expect.poll(errorsIn(PRICING)).toBe(1);
  await expect.poll(() => editor().visibleText(PRICING)).toMatch(/pub fn price_order.*\+\d+(\.\d+)?%/);
  await expect.poll(() => editor().problems()).toMatch(/price_order.*20%/);
  await editor().screenshot('regression');
});

test('the preferred quick fix ignores it in a visible, unsaved policy, and undo brings it back', async () => {
  await editor().command('Hotpath Lens: Go to Next Finding');
  await editor().focusReaches(PRICING);
  const [first, second] = await editor().quickFixes();
  expect([first, second]).toEqual(['Explain this regression', expect.stringMatching(/^Ignore .*functions\.alloc/)]);
  await editor().screenshot('quick-fixes');
  await editor().press('Escape');
  await editor().autoFix(POLICY);
  await expect.poll(policyText).toContain('ignore = ["orders::pricing::price_order"');
  await expect.poll(() => editor().visibleText(PRICING)).toMatch(/pub fn price_order.*\{$/m);
  await expect.poll(errorsIn(PRICING)).toBe(0);
  await expect.poll(status).not.toMatch(/1 regression/);
  expect(await readFile(join(editor().workspace, POLICY), 'utf8')).toBe(original);
  await editor().screenshot('ignored');

  await editor().press('Control+Z');
  await expect.poll(errorsIn(PRICING)).toBe(1);
  await expect.poll(status).toMatch(/1 regression/);
  expect(await policyText()).not.toContain('ignore =');
});

test('an ignore can keep its reason as a comment', async () => {
  await editor().switchTo(PRICING);
  await editor().applyQuickFix(/reason/);
  await editor().answer('reason is kept', 'Cloning is "fine" here');
  await expect.poll(policyText).toContain('# Cloning is "fine" here');
  await expect.poll(errorsIn(PRICING)).toBe(0);
  await editor().press('Control+Z');
  await expect.poll(errorsIn(PRICING)).toBe(1);
});

test('a lower threshold flags a second function without saving', async () => {
  await editor().open(POLICY, THRESHOLD_LINE, LINE_END);
  await editor().press('Backspace', 'Backspace');
  await editor().type('5');
  await expect.poll(status).toMatch(/2 regressions/);
  await expect.poll(() => editor().panel.getByRole('heading', { level: 1 }).textContent()).toMatch(/2 regressions/);
  await expect.poll(() => editor().problems()).toContain('render_invoice');
  expect(await readFile(join(editor().workspace, POLICY), 'utf8')).toBe(original);
});

test('next and previous finding cross files', async () => {
  await editor().switchTo(PRICING);
  await editor().command('Hotpath Lens: Go to Next Finding');
  await expect.poll(errorsIn(INVOICE)).toBe(1);
  await editor().screenshot('preview');
  await editor().command('Hotpath Lens: Go to Previous Finding');
  await expect.poll(errorsIn(PRICING)).toBe(1);
});

testWithServer('a crashed server is replaced, and sees the unsaved policy', async () => {
  const [crashed, ...others] = await serversIn(editor().workspace);
  expect({ crashed, others }).toEqual({ crashed: expect.any(Number), others: [] });
  process.kill(Number(crashed), 'SIGKILL');
  await expect.poll(async () => (await serversIn(editor().workspace)).filter((pid) => pid !== crashed)).toHaveLength(1);
  await expect.poll(status).toMatch(/2 regressions/);
  await editor().screenshot('restarted');

  await editor().switchTo(POLICY);
  await editor().type('000');
  await expect.poll(errorsIn(PRICING)).toBe(0);
  await expect.poll(() => editor().panel.getByRole('heading', { level: 1 }).textContent()).not.toMatch(/2 regr/);
});
