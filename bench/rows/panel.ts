import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { findChromium } from '../../scripts/tools.mjs';
import { PANEL_METHODS, type PanelQuery, type PanelView } from '../../server/src/protocol/panel';
import { type Project, project } from '../data/project';
import { LENS, regressionsShown } from '../editing';
import { LspClient } from '../lsp-client';
import { SCRATCH } from '../processes';
import { alternate, median, timed } from '../sampling';
import type { Row } from '../table';

/** Stands in for VS Code, which only carries the panel's questions to the server. */
const HOST = `window.acquireVsCodeApi = () => ({
  getState() {},
  setState() {},
  async postMessage({ type, serial, params }) {
    if (type === 'view') window.postMessage({ type: 'reply', serial, result: await askServer(params) }, '*');
  },
});`;

export function panelRows(): Promise<Row[]> {
  const work = "The panel's first paint, 10,000 rows";
  return inChromium(work, async (browser) => {
    const [many, few] = [project(10_000, 0), project(100, 0)];
    const { ours, theirs } = await alternate(7, {
      ours: () => firstPaint(browser, many),
      theirs: () => firstPaint(browser, few),
    });
    return [{ work, against: '100 rows', ours: median(ours), theirs: median(theirs), unit: 'ms', atMost: 2 }];
  });
}

export async function inChromium(work: string, measure: (browser: Browser) => Promise<Row[]>): Promise<Row[]> {
  const executablePath = findChromium();
  if (!executablePath) return [{ work, notMeasured: 'Chromium is not on `PATH`.' }];
  const browser = await chromium.launch({ executablePath, args: ['--host-resolver-rules=MAP * ~NOTFOUND'] });
  try {
    return await measure(browser);
  } finally {
    await browser.close();
  }
}

function firstPaint(browser: Browser, { root, regressions, functions }: Project): Promise<number> {
  return LspClient.with(LENS, root, async (client) => {
    await regressionsShown(client, regressions);
    const page = await browser.newPage();
    let listed = 0;
    await page.exposeFunction('askServer', async (query: PanelQuery) => {
      const filter = { ...query.filter, folds: { 'functions.timing': 'all' } };
      const view = await client.request<PanelView>(PANEL_METHODS.view, { ...query, filter });
      listed = view.kind === 'results' ? view.slice.total : 0;
      return view;
    });
    await page.addScriptTag({ content: HOST });
    await page.addStyleTag({ path: join(SCRATCH, 'dist', 'webview.css') });
    const ms = await timed(async () => {
      await page.addScriptTag({ path: join(SCRATCH, 'dist', 'webview.js') });
      await page.waitForFunction('document.querySelector(".item.row")');
      await page.evaluate('new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))');
    });
    await page.close();
    if (listed < functions.length) throw new Error(`the panel listed only ${listed} rows`);
    return ms;
  });
}
