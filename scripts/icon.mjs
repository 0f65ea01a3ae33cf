// Renders media/icon.svg as media/icon.png, since an extension's icon may not be an SVG.
import { readFile } from 'node:fs/promises';
import { chromium } from 'playwright-core';
import { findChromium } from './tools.mjs';

const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage();
await page.setContent(await readFile('media/icon.svg', 'utf8'));
await page.locator('svg').screenshot({ path: 'media/icon.png', omitBackground: true });
await browser.close();
