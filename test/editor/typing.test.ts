import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';
import { serversIn, testWithServer } from '../support/editor-processes';

const POLICY = 'hotpath/policy.toml';
const WHOLE_POLICY = `pr_check = "fail"
[functions.alloc] # see: hot-paths (judge
judged = true
fail_check = false
min_percent_change = 2
metrics = ["avg", "p95"]
ignore = ["orders::pricing::*", "orders"]

[[functions.budgets]]
match = "orders::*"
fail_check = true
alloc = { avg = "5 KB" }
`;

const editor = useEditor({ copy: 'examples/orders' });
const chosen = () => editor().page.locator('.suggest-widget.visible .monaco-list-row.focused');

async function startWith(text: string): Promise<void> {
  await editor().press('Escape', 'Control+A', 'Delete');
  await typeLines(text);
}

async function expectText(text: string): Promise<void> {
  await editor().press('Control+S');
  await expect.poll(() => readFile(join(editor().workspace, POLICY), 'utf8'), { timeout: 20_000 }).toEqual(text);
}

/** At a person's pace, and with a moment before each Enter, in which a list that is going to open does. */
async function typeLines(text: string): Promise<void> {
  for (const line of text.split('\n').slice(0, -1)) {
    await editor().page.keyboard.type(line, { delay: 8 });
    await delay(120);
    await editor().press('Enter');
  }
}

/** Suspends the language server while `work` runs. With a period, it gets a moment to answer that often. */
async function withSlowServer(work: () => Promise<void>, periodMs?: number): Promise<void> {
  const [server = expect.unreachable()] = await serversIn(editor().workspace);
  process.kill(server, 'SIGSTOP');
  let awake = false;
  const toggle = () => {
    awake = !awake;
    process.kill(server, awake ? 'SIGCONT' : 'SIGSTOP');
    timer = setTimeout(toggle, awake ? 40 : periodMs);
  };
  let timer = periodMs ? setTimeout(toggle, periodMs) : undefined;
  try {
    await work();
  } finally {
    clearTimeout(timer);
    process.kill(server, 'SIGCONT');
  }
}

test('a whole policy comes out as it was typed', async () => {
  await expect.poll(() => editor().status(), { timeout: 90_000 }).toMatch(/1 regression/);
  await editor().open(POLICY);
  await startWith('');
  await typeLines(WHOLE_POLICY);
  await expectText(WHOLE_POLICY);
});

testWithServer('also when the server answers late', async () => {
  await startWith('');
  await withSlowServer(() => typeLines(WHOLE_POLICY), 170);
  await expectText(WHOLE_POLICY);
});

test('Enter after an opening bracket breaks the line, and the list is closed once', async () => {
  await startWith('[functions.alloc]\n');
  await typeLines('ignore = [\n');
  await typeLines('"a",\n]\n');
  await expectText('[functions.alloc]\nignore = [\n"a",\n]\n');
});

testWithServer('Enter takes a name that fits, without waiting for the server', async () => {
  await startWith('[functions.alloc]\n');
  await editor().type('ignore = ["');
  await chosen().waitFor();
  await withSlowServer(async () => {
    await editor().type('orders::pricing::price_o');
    await editor().press('Enter');
  });
  await expectText('[functions.alloc]\nignore = ["orders::pricing::price_order"');
});

test('a budget starts with the resource in use, and a number gets its units', async () => {
  await startWith('[functions.alloc]\n');
  await editor().type('budg');
  await expect.poll(() => chosen().textContent()).toMatch(/^functions\.budgets/);
  await editor().press('Enter', 'Escape', 'Control+End', 'Enter');
  await editor().type('timing.avg = "5 m');
  await expect.poll(() => chosen().textContent()).toMatch(/^5 ms/);
  await editor().press('Enter');
  await expectText(
    '[functions.alloc]\n[[functions.budgets]]\nmatch = "*"\nalloc = { avg = "1 KB" }\ntiming.avg = "5 ms"',
  );
});
