import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import axe from 'axe-core';
import { describe, expect, test } from 'vitest';
import { useEditor } from '../support/editor';
import { report } from '../support/lsp-fixtures';

const POLICY = 'hotpath/policy.toml';
const HOSTILE = '<img src=x onerror="document.title=1"> [run](command:workbench.action.closeWindow) `::__proto__';
const THEMES = [
  ['Light Modern', 'vscode-light'],
  ['Dark High Contrast', 'vscode-high-contrast'],
  ['Light High Contrast', 'vscode-high-contrast-light'],
  ['Dark Modern', 'vscode-dark'],
] as const;

// The tests go on from one another in one window.
const editor = useEditor({ copy: 'examples/orders' });

const verdict = () => editor().panel.getByRole('heading', { level: 1 });
const tree = () => editor().panel.getByRole('tree');
const items = () => editor().panel.getByRole('treeitem');
const item = (name: RegExp) => editor().panel.getByRole('treeitem', { name }).first();
const chosen = () => editor().panel.getByRole('treeitem', { selected: true }).getAttribute('aria-label');
const details = () => editor().panel.getByRole('region', { name: 'Details' });
const filter = () => editor().panel.getByRole('textbox', { name: 'Filter by name' });
const listHasFocus = () => tree().evaluate((list) => document.hasFocus() && document.activeElement === list);

async function pick(dropdown: string, option: RegExp): Promise<void> {
  await editor().panel.getByRole('combobox', { name: dropdown }).click();
  await editor().panel.getByRole('option', { name: option }).click();
}

async function writeRun(benchmark: string, side: string, allocations: Record<string, number>): Promise<void> {
  const folder = join(editor().workspace, '.hotpath', benchmark);
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, `${side}.json`), report(allocations));
}

async function violations(): Promise<string[]> {
  const frame = await (await editor().panel.locator('body').elementHandle())?.ownerFrame();
  if (!frame) throw new Error('The panel has no frame.');
  await frame.evaluate(axe.source);
  const results = await frame.evaluate<axe.AxeResults>('axe.run({ resultTypes: ["violations"], preload: false })');
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

test('a click opens the function and its details, and leaves the focus in the list', async () => {
  await editor().open(POLICY);
  await editor().command('Hotpath Lens: Show Results');
  await expect.poll(() => verdict().textContent()).toBe('1 regression');
  await item(/^Regression: orders::pricing::price_order/).click();

  await expect.poll(() => editor().visibleText('src/pricing.rs')).toContain('fn price_order');
  await expect.poll(() => details().textContent()).toContain('fn price_order');
  expect(await details().textContent()).toContain('min_percent_change = 20');
  expect(await listHasFocus()).toBe(true);
});

test('the mark is in view beside the panel', async () => {
  const source = editor().editorOf('src/pricing.rs');
  const [mark, frame] = [await source.getByText(/\+\d+.*%/).boundingBox(), await source.boundingBox()];
  expect(mark && frame && frame.x + frame.width - (mark.x + mark.width)).toBeGreaterThan(0);
  await editor().screenshot('mark-in-view');
});

test('the keyboard filters, browses, opens and closes', async () => {
  await filter().fill('render_invoice');
  await expect.poll(() => item(/price_order/).count()).toBe(0);
  await editor().press('ArrowDown', 'Home', 'ArrowDown');
  await expect.poll(chosen).toContain('render_invoice');
  await editor().press('Enter');
  await expect.poll(() => editor().visibleText('src/invoice.rs')).toContain('fn render_invoice');
  expect(await listHasFocus()).toBe(true);

  await editor().press('ArrowLeft', 'ArrowLeft');
  await expect.poll(() => items().first().getAttribute('aria-expanded')).toBe('false');
  await editor().press('ArrowRight');
  await expect.poll(() => items().first().getAttribute('aria-expanded')).toBe('true');
  await editor().press('ArrowDown');
  await details().waitFor();
  await editor().press('Tab', 'Tab', 'Enter');
  await expect.poll(() => editor().page.evaluate(() => navigator.clipboard.readText())).toContain('render_invoice`');
  await editor().press('Escape');
  await details().waitFor({ state: 'detached' });
  expect(await listHasFocus()).toBe(true);
  await filter().fill('');
});

test('the details never open under the pointer, so a double-click on any row opens its source', async () => {
  await item(/^Show \d/).click();
  for (const place of [0.45, 0.7]) {
    const list = await tree().boundingBox();
    if (!list) throw new Error('The list is not drawn.');
    const [x, y] = [list.x + 150, list.y + list.height * place];
    const rowAtPointer = () => editor().panel.locator('.row:hover').getAttribute('aria-label');
    const { mouse } = editor().page;
    await mouse.move(x, y);
    const before = await rowAtPointer();
    await mouse.down();
    await mouse.up();
    await details().waitFor();
    await editor().screenshot(`details-${place}`);
    await mouse.move(x + 1, y);
    expect(await rowAtPointer()).toBe(before);
    await mouse.down({ clickCount: 2 });
    await mouse.up({ clickCount: 2 });
    await editor().page.locator('.monaco-editor.focused[data-uri$=".rs"]').waitFor();
    await details().getByRole('button', { name: 'Close details' }).click();
    await details().waitFor({ state: 'detached' });
  }
  expect(await editor().page.locator('.tab.dirty').count()).toBe(0);
});

test('an action edits the policy with a reason and shows it, and undo brings the finding back', async () => {
  await item(/^Regression: orders::pricing::price_order/).click();
  await details().getByRole('button', { name: 'More actions' }).click();
  await details().getByRole('textbox', { name: 'Reason' }).fill('Clearer code');
  await details()
    .getByRole('button', { name: /^Ignore orders::pricing::price_order in functions\.alloc/ })
    .click();
  await expect.poll(() => verdict().textContent()).toBe('No regressions');
  await details().locator('.answers button:disabled:hover').waitFor();
  await expect.poll(() => editor().visibleText(POLICY)).toContain('# Clearer code');
  await editor().page.locator(`.monaco-editor.focused[data-uri$="/${POLICY}"]`).waitFor();
  await editor().press('Control+Z');
  await expect.poll(() => verdict().textContent()).toBe('1 regression');
});

test('filter and selection survive hiding, new results and a reload of the window', async () => {
  await filter().fill('pricing');
  await pick('Outcome', /Regression/);
  async function expectKept(): Promise<void> {
    await expect.poll(chosen).toContain('price_order');
    await expect.poll(() => details().textContent()).toContain('fn price_order');
    expect(await filter().inputValue()).toBe('pricing');
    await expect
      .poll(() => editor().panel.getByRole('combobox', { name: 'Outcome' }).getAttribute('current-value'))
      .toBe('regression');
  }

  await editor().open('Cargo.toml');
  await expect.poll(() => editor().page.locator('iframe.webview:visible').count()).toBe(0);
  await editor().command('Hotpath Lens: Show Results');
  await expectKept();

  const names = Array.from({ length: 10_000 }, (_, index) => `large::f${index}`);
  await writeRun('large', 'base', Object.fromEntries([...names, HOSTILE].map((name) => [name, 100])));
  await writeRun('large', 'head', {
    ...Object.fromEntries(names.map((name, index) => [name, 200 + index])),
    [HOSTILE]: 150,
  });
  await editor().panel.getByRole('combobox', { name: 'Benchmark' }).waitFor();
  await expectKept();

  await editor().reloadWindow();
  await expectKept();
});

test('10,000 rows put only a window of them in the page, and End reaches the last', async () => {
  await filter().fill('');
  await pick('Benchmark', /^large/);
  await item(/large::f9999,/).waitFor();
  expect(await item(/large::f9999,/).getAttribute('aria-setsize')).toBe('10001');
  expect(await items().count()).toBeLessThanOrEqual(100);

  await tree().press('End');
  await expect.poll(chosen).toContain(HOSTILE);
  await editor().press('ArrowUp');
  await expect.poll(chosen).toContain('large::f0,');
  expect(await items().count()).toBeLessThanOrEqual(100);
});

test('a hostile name stays text, and its entry says why it is not located', async () => {
  await item(/<img/).click();
  await expect.poll(() => details().getByRole('heading', { level: 2 }).textContent()).toBe(HOSTILE);
  expect(await details().textContent()).toContain('Not located.');
  expect(await editor().panel.locator('body :is(img, a)').count()).toBe(0);
});

test('a click on the status bar shows the benchmark that it names, whatever the filter was', async () => {
  await pick('Benchmark', /^default/);
  await filter().fill('pricing');
  expect(await editor().status()).toMatch(/^Hotpath: large: /);
  await editor().statusItem.click();
  await item(/large::f9999,/).waitFor();

  await pick('Benchmark', /^default/);
  await item(/^Regression: orders::pricing::price_order/).click();
  await expect.poll(() => details().textContent()).toContain('fn price_order');
  await editor().command('View: Toggle Primary Side Bar Visibility');
});

describe.each(THEMES)('in %s', (theme, kind) => {
  test('axe finds nothing, and the excerpt has syntax colours', async () => {
    await editor().page.setViewportSize({ width: 1400, height: 900 });
    await editor().setTheme(theme);
    await editor().panel.locator(`body[data-vscode-theme-kind="${kind}"]`).waitFor();
    await editor().panel.getByRole('button', { name: 'Files and conditions' }).click();
    await tree().focus();
    expect(await violations()).toEqual([]);
    const tokens = ['fn', 'price_order', '"unknown product"'].map((text) =>
      details()
        .getByText(text, { exact: true })
        .evaluate((token) => getComputedStyle(token).color),
    );
    expect(new Set(await Promise.all(tokens)).size).toBe(tokens.length);
  });

  test('at 280 px no word is broken, and no value or limit is cut off', async () => {
    await editor().page.setViewportSize({ width: 608, height: 900 });
    await expect
      .poll(() =>
        editor()
          .panel.locator('html')
          .evaluate((page) => page.clientWidth),
      )
      .toBe(280);
    await editor().panel.locator('.tree.narrow').waitFor();
    await editor().screenshot(`narrow-${kind}`);
    const lines = (heading: Element) => heading.clientHeight / Number.parseFloat(getComputedStyle(heading).lineHeight);
    expect(await verdict().evaluate(lines)).toBeCloseTo(1, 1);
    const cutOff = (parts: Element[]) =>
      parts.flatMap((part) => (part.scrollWidth > part.clientWidth ? [part.textContent] : []));
    const parts = editor().panel.locator('html, .tree, .detail, .group, .row, .row :is(.values, .metric, .leaf)');
    expect(await parts.evaluateAll(cutOff)).toEqual([]);
    expect(await item(/at most/).count()).toBe(1);
    expect(await violations()).toEqual([]);
  });
});
