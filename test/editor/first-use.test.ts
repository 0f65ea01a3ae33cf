// A project that has nothing of ours yet, in a VS Code that has another TOML extension.
import { cp, readFile, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';
import { serversIn, testWithServer } from '../support/editor-processes';

const GATE = 'hotpath/gate.toml';

const editor = useEditor({
  files: {
    'Cargo.toml': '[package]\nname="plain"\n',
    'src/main.rs': 'fn main() {}\n',
    'data.json': '{}',
    'train.py': 'cudnn.benchmark = True\n',
  },
  prepare: (workspace) => cp('examples/hyperfine/results', join(workspace, 'perf'), { recursive: true }),
  otherExtension: resolve('test/fixtures/other-toml-extension'),
});
const saved = (path: string) => readFile(join(editor().workspace, path), 'utf8').catch(() => '');

/** On a busy machine VS Code may drop a request to format without a word, so it is repeated. */
async function expectFormatted(path: string, text: string): Promise<void> {
  const format = async () => {
    await editor().command('Format Document');
    return editor().visibleText(path);
  };
  await expect.poll(format, { interval: 500 }).toContain(text);
}

test('no server starts, even once Rust and TOML files have been open', async () => {
  await editor().open('src/main.rs');
  await editor().open('Cargo.toml');
  await editor().page.locator('.statusbar-item', { hasText: 'The other formatter is ready' }).waitFor();
  await expectFormatted('Cargo.toml', 'name = "plain"');
  await editor().command('File: Save');
  expect(await editor().statusItem.count()).toBe(0);
  if (process.platform === 'linux') expect(await serversIn(editor().workspace)).toEqual([]);
});

testWithServer('code that only looks like a benchmark starts the server, which shows nothing', async () => {
  await editor().open('train.py');
  await expect.poll(() => serversIn(editor().workspace)).toHaveLength(1);
  // The server answers in order, so it has sent its status by the time that this is shown.
  await editor().command('Hotpath Lens: Go to Next Finding');
  await expect.poll(() => editor().notifications()).toContain('There is no finding to go to.');
  expect(await editor().statusItem.count()).toBe(0);
});

test('Open Results offers to write an entry and a gate, which then judges them', async () => {
  await editor().command('Hotpath Lens: Open Results...');
  await editor().pick('A file');
  await editor().chooseFile('New results', 'perf', 'head.json');
  await editor().pick('A baseline file');
  await editor().chooseFile('Baseline', 'base.json');
  await expect.poll(() => editor().notifications()).toContain('No gate judges these results yet');
  await editor().screenshot('open-results');
  await editor().clickInNotification('Write Both');
  await editor().answer('Name the benchmark', 'logs');
  await expect.poll(() => saved('hotpath/benchmarks.toml')).toMatch(/\[logs\][^[]*head = "perf\/head.json"/);
  expect(await saved('hotpath/benchmarks.toml')).toContain('base = "perf/base.json"');
  expect(await saved(GATE)).toContain('[benchmarks.timing]');
  await editor().statusItem.hover();
  await editor().page.locator('.workbench-hover', { hasText: /^logs/ }).waitFor();
  await expect.poll(() => editor().status()).toMatch(/^Hotpath: \d regression/);
  await editor().screenshot('gate-written');
});

test('Add Benchmark refuses a name that is in use', async () => {
  const before = await saved('hotpath/benchmarks.toml');
  await editor().command('Hotpath Lens: Open Results...');
  await editor().pick('A file');
  await editor().chooseFile('New results', 'perf', 'base.json');
  await editor().pick('No separate baseline');
  await editor().clickInNotification('Add Benchmark');
  await editor().answer('Name the benchmark', 'logs');
  await editor().page.getByText('Another benchmark is called logs already.').first().waitFor();
  await editor().press('Escape');
  expect(await saved('hotpath/benchmarks.toml')).toBe(before);
});

test('Create Policy leaves an existing file alone', async () => {
  const before = await saved(GATE);
  await editor().command('Hotpath Lens: Create Policy');
  await expect.poll(() => editor().notifications()).toContain(`${GATE} already exists`);
  expect(await saved(GATE)).toBe(before);
});

test('Add One shows the smallest benchmark, and Set Up Project then writes its table', async () => {
  await editor().command('Hotpath Lens: Run Benchmark...');
  await editor().clickInNotification('Add One');
  await editor().page.locator('.tab', { hasText: 'Add a benchmark' }).waitFor();
  await writeFile(join(editor().workspace, 'go.mod'), 'module plain\n');
  await writeFile(join(editor().workspace, 'bench_test.go'), 'func BenchmarkSort(b *testing.B) {}\n');
  await editor().command('Hotpath Lens: Set Up Project');
  await expect.poll(() => editor().notifications()).toContain('Wrote hotpath/benchmarks.toml');
  expect(await saved('hotpath/benchmarks.toml')).toContain('command = ["go", "test"');
  await editor().screenshot('set-up');
});

test("the gate is highlighted and validated, and keeps the other extension's formatter", async () => {
  await editor().open(GATE);
  await editor().press('Control+A');
  await editor().page.keyboard.insertText('# Wide enough\n[benchmarks.timing]\nmin_percent_chnage=50\n');
  await expect.poll(() => editor().squiggles(GATE, 'error')).toBe(1);
  await expectFormatted(GATE, 'min_percent_chnage = 50');
  const tokens = ['# Wide', 'benchmarks', 'min_percent_chnage', '50'];
  const colours = async () => new Set(await Promise.all(tokens.map((token) => editor().colourOf(GATE, token)))).size;
  await expect.poll(colours).toBe(tokens.length);
});
