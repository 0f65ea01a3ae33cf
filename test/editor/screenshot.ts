// `npm run screenshot` takes the README's picture. It is a test so that a wrong picture is never saved.
import { writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';

const editor = useEditor({
  copy: 'examples/orders',
  viewport: { width: 1560, height: 820 },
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
  await editor().command('View: Increase Editor Width');
  await editor().command('View: Increase Editor Width');
  await editor().switchTo('src/pricing.rs');
  await editor().open('src/pricing.rs', 19);
  await expect.poll(() => editor().visibleText('src/pricing.rs')).toMatch(/fn price_order.*%/);
  await editor().page.locator('.codelens-decoration a', { hasText: '2 regressions' }).waitFor();
  await editor().page.mouse.move(0, 0);
  const picture = await editor().page.screenshot();
  expect(picture.length).toBeLessThan(250_000);
  await writeFile('media/screenshot.png', picture);
});
