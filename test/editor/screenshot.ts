// `npm run screenshot` takes the README's pictures. It is a test so that a wrong picture is never saved.
import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { useEditor } from '../support/editor';

const WIDTH = 1560;

const editor = useEditor({
  copy: 'examples/orders',
  viewport: { width: WIDTH, height: 820 },
  settings: {
    'breadcrumbs.enabled': false,
    'workbench.activityBar.location': 'hidden',
    'editor.occurrencesHighlight': 'off',
    'editor.lightbulb.enabled': 'off',
    'editor.wordWrap': 'on',
  },
});

test('the policy, the marked function and the panel', async () => {
  await editor().open('src/pricing.rs', 17, 8);
  await editor().command('Hotpath Lens: Show Results');
  await editor()
    .panel.getByRole('treeitem', { name: /price_order/ })
    .first()
    .click();
  await editor().switchTo('src/pricing.rs');
  await editor().command('View: New Editor Group Below');
  await editor().open('hotpath/policy.toml', 10, 24);
  await editor().press('Control+B', 'Backspace', 'Backspace');
  await editor().type('10');
  await editor()
    .panel.getByRole('treeitem', { name: /render_invoice/ })
    .first()
    .waitFor();
  // VS Code asks for lenses only while the editor has the focus.
  await editor().page.locator('.codelens-decoration a', { hasText: '2 regressions' }).waitFor();
  // The mark stands at the end of a long line, so the code needs more than half of the window.
  const { mouse } = editor().page;
  await mouse.move(WIDTH / 2, 200);
  await mouse.down();
  await mouse.move(WIDTH * 0.6, 200, { steps: 3 });
  await mouse.up();
  await editor().switchTo('src/pricing.rs');
  await editor().open('src/pricing.rs', 23);
  await expect.poll(() => editor().visibleText('src/pricing.rs')).toMatch(/fn price_order.*%/);

  await save('media/screenshot.png');
});

test('the cause and the flame graph', async () => {
  await editor().switchTo('hotpath/policy.toml');
  await editor().command('View: Revert and Close Editor');
  const profiles = ['--base', 'profiles/base.json.gz', '--head', 'profiles/head.json.gz', '--diff', 'regression.patch'];
  cli(editor().workspace, ['explain', ...profiles]);
  await editor().open('src/pricing.rs', 17, 8);
  await expect.poll(() => editor().visibleText('src/pricing.rs')).toMatch(/order\.lines\.clone\(\) \{.*cause: 0 B/);
  await editor().applyQuickFix(/^Explain/);
  await expect.poll(() => editor().panel.locator('.flame-frame').innerText()).toContain('price_order');
  await editor().page.locator('.codelens-decoration a', { hasText: 'Measure again' }).first().waitFor();
  await editor().panel.getByRole('button', { name: 'Show the whole profile' }).click();
  await editor().switchTo('src/pricing.rs');
  await save('media/causes.png');
});

async function save(path: string): Promise<void> {
  await editor().page.mouse.move(0, 0);
  const picture = await editor().page.screenshot();
  expect(picture.length).toBeLessThan(250_000);
  await writeFile(path, picture);
}
