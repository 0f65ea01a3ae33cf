import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import type { Browser } from 'playwright-core';
import { MOST_FRAMES } from '../../server/src/profile/flame-graph';
import type { FlamePage, Frames } from '../../server/src/protocol/panel';
import { SCRATCH } from '../processes';
import { alternate, medianOf, percentile, timed } from '../sampling';
import type { Row } from '../table';
import { inChromium } from './panel';

const PAGE: FlamePage = { stamp: '', title: 'Generated', facts: [], canMeasureAgain: false };

/** Stands in for VS Code and the server, with the panel opened on a flame graph. */
const hostFor = (frames: Frames) => `const replies = ${JSON.stringify({ flame: PAGE, frames })};
window.acquireVsCodeApi = () => ({
  getState: () => ({ flame: 'generated', filter: { text: '', sort: 'severity', folds: {} } }),
  setState() {},
  postMessage: ({ type, serial }) => replies[type] && window.postMessage({ type: 'reply', serial, result: replies[type] }, '*'),
});`;

const THEME = `body { --vscode-foreground: black; --vscode-editorWarning-foreground: orange;
  --vscode-editorInfo-foreground: blue; --vscode-editor-font-family: monospace; }`;

/**
 * Times each step until its pixels can be read. One more round then refuses a step that changes none of them. That one
 * is not timed, because collecting its copies of the pixels takes longer than a step.
 */
const STEPS = `(async () => {
  const [graph, search, canvas] = ['.flame', '#flame-search', 'canvas'].map((name) => document.querySelector(name));
  const key = (key) => () => graph.dispatchEvent(new KeyboardEvent('keydown', { key }));
  const type = (value) => () => Object.assign(search, { value }).dispatchEvent(new Event('input'));
  const round = [...['ArrowDown', 'ArrowRight', 'ArrowDown', ' ', 'Escape'].map(key), type('step_1'), type(''), key('Home')];
  const pixels = () => canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
  const times = [];
  for (const step of Array(5).fill(round).flat()) {
    await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
    const started = performance.now();
    step();
    // Preact draws in a microtask, which is queued before this one.
    await Promise.resolve();
    canvas.getContext('2d').getImageData(0, 0, 1, 1);
    times.push(performance.now() - started);
  }
  for (const step of round) {
    const before = pixels();
    step();
    await Promise.resolve();
    if (pixels().every((value, at) => value === before[at])) throw new Error('a step drew nothing');
  }
  return times;
})()`;

export function flameRows(): Promise<Row[]> {
  const work = 'A key, zoom or search in a flame graph of 50,000 frames, 95th percentile';
  return inChromium(work, async (browser) => {
    const [many, few] = [framesOf(MOST_FRAMES), framesOf(500)];
    const { ours, theirs } = await alternate(3, { ours: () => use(browser, many), theirs: () => use(browser, few) });
    const opening = { ours: medianOf(ours, 'opening'), theirs: medianOf(theirs, 'opening') };
    return [
      {
        work,
        against: 'A screen refresh at 60 Hz',
        ours: medianOf(ours, 'step'),
        theirs: 1000 / 60,
        unit: 'ms',
        atMost: 1,
      },
      { work: 'Opening that flame graph', against: '500 frames', ...opening, unit: 'ms' },
    ];
  });
}

async function use(browser: Browser, frames: Frames): Promise<{ opening: number; step: number }> {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
  await page.addScriptTag({ content: hostFor(frames) });
  await page.addStyleTag({ content: THEME });
  await page.addStyleTag({ path: join(SCRATCH, 'dist', 'webview.css') });
  const opening = await timed(async () => {
    await page.addScriptTag({ path: join(SCRATCH, 'dist', 'webview.js') });
    await page.waitForFunction('document.querySelector("canvas")?.style.height');
  });
  const step = percentile(await page.evaluate<number[]>(STEPS), 95);
  await page.close();
  return { opening, step };
}

/** Each frame shares its callees out unevenly among up to four, so that there are both deep stacks and many slivers. */
function framesOf(count: number): Frames {
  const random = randomLcg(0.5);
  const functions = Array.from({ length: count / 10 }, (_, index) => ({ name: `shop::pricing::step_${index}` }));
  const frames = { function: [] as number[], depth: [] as number[], base: [] as number[], head: [] as number[] };
  function add(size: number, depth: number): number {
    const frame = frames.depth.push(depth) - 1;
    frames.function.push(Math.floor(random() * functions.length));
    frames.head.push(size * 1000);
    let base = Math.round(2000 * random());
    for (let left = size - 1, callee = 1; left > 0; callee++) {
      const part = callee === 4 ? left : Math.ceil(left * (0.4 + 0.5 * random()));
      base += add(part, depth + 1);
      left -= part;
    }
    frames.base[frame] = base;
    return base;
  }
  add(count, 0);
  return { unit: 'nanoseconds', functions, ...frames };
}
