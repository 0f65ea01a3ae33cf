import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each(readdirSync('webview/src/styles'))('%s takes every colour from the theme', (name) => {
  const css = readFileSync(`webview/src/styles/${name}`, 'utf8');
  expect(css).toContain('var(--');
  expect(css).not.toMatch(/#[0-9a-f]{3,8}\b|\b(rgb|hsl|oklch)a?\(|\s(white|black|red|green|blue|gray|grey)[;\s]/i);
});
