// `npm run screenshot` takes the README's picture. It is a test so that a wrong picture is never saved.
import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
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

  await mouse.move(0, 0);
  const picture = await editor().page.screenshot();
  expect(picture.length).toBeLessThan(250_000);
  await writeFile('media/screenshot.png', picture);
});
