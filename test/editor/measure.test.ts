import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { addMeasurement } from '../../server/src/workspace/history-store';
import { thisMachine } from '../../server/src/workspace/machine';
import { cli } from '../support/cli';
import { codeServer, useEditor } from '../support/editor';
import { noise } from '../support/history';
import { report } from '../support/lsp-fixtures';
import { callsIn, isRunning, MEASURABLE, node } from '../support/measuring';
import { SELECTABLE, SLOWER } from '../support/single';

const CALLS = join(codeServer.profile, 'measure-calls');
const benchmarks = `${MEASURABLE['hotpath/benchmarks.toml']}env = { CALLS = ${JSON.stringify(CALLS)} }\n`;

const AUTHOR = ['-c', 'user.name=test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];

const editor = useEditor({
  files: { ...MEASURABLE, 'other.json': report({ price: 777 }), 'hotpath/benchmarks.toml': benchmarks },
  settings: { 'terminal.integrated.gpuAcceleration': 'off' },
  async prepare(cwd) {
    const git = execa({ cwd });
    await git`git init`;
    await git`git add .`;
    await git`git ${AUTHOR} commit -m Start`;
  },
});
const terminal = async () =>
  (await editor().page.locator('.xterm-rows').allInnerTexts()).join('\n').replaceAll('\u00a0', ' ');

async function runWith(cost: string): Promise<void> {
  await writeFile(join(editor().workspace, 'cost.txt'), cost);
  await editor().command('Hotpath Lens: Run Benchmark...');
  await editor().pick('not committed yet');
}

test('Run Benchmark goes from the command to a marked function', async () => {
  await editor().open('src/main.rs');
  await runWith('150');
  await expect.poll(() => editor().visibleText('src/main.rs')).toMatch(/fn price\(\).*\+50%/);
  expect(await editor().visibleText('src/main.rs')).not.toContain('changed');
  await expect.poll(terminal).toContain('shop::price');
  await editor().panel.getByRole('treeitem', { name: /price/ }).first().waitFor();
  await editor().screenshot('measured');
});

test('cancelling ends the benchmark and keeps the verdict', async () => {
  await runWith('100 hangs');
  await expect.poll(() => editor().notifications()).toContain('Measuring the working tree');
  await expect.poll(() => callsIn(CALLS).length).toBe(5);
  await editor().command('Hotpath Lens: Self-Test Gate');
  await expect.poll(() => editor().notifications()).toContain('"Running default" has not ended yet');
  await editor().clickInNotification('Cancel');
  await expect.poll(terminal).toContain('Cancelled');
  expect(
    callsIn(CALLS)
      .flatMap(({ pid, children }) => [pid, ...children])
      .filter(isRunning),
  ).toEqual([]);
  expect(await editor().status()).toMatch(/1 regression/);
});

test('the gate is tested, a baseline is saved, and thresholds are calibrated', async () => {
  await editor().command('Hotpath Lens: Self-Test Gate');
  await expect.poll(() => editor().notifications()).toContain('Passed: hotpath/policy.toml');
  await editor().command('Hotpath Lens: Save Baseline...');
  await editor().answer('Why', '--accepted $(price)');
  await expect.poll(() => editor().notifications()).toContain('hotpath/baselines/default');

  await writeFile(join(editor().workspace, 'cost.txt'), '150');
  await editor().command('Hotpath Lens: Calibrate Thresholds...');
  await editor().pick('3 runs');
  await editor().focusReaches('hotpath/policy.toml');
  await editor().page.locator('.squiggly-hint').first().waitFor({ state: 'attached' });
  await editor().command('Notifications: Clear All Notifications');
});

test('Save Baseline takes the results that were opened by hand, and baseline and drift are rendered pages', async () => {
  await execa({ cwd: editor().workspace })`git add hotpath`;
  await execa({ cwd: editor().workspace })`git ${AUTHOR} commit -m Baseline`;
  await editor().command('Hotpath Lens: Open Results...');
  await editor().pick('A file');
  await editor().chooseFile('New results', 'other.json');
  await editor().pick('No separate baseline');
  await editor().panel.getByText('opened by hand').waitFor();
  await editor().command('Hotpath Lens: Save Baseline...');
  await editor().answer('Why should other.json', '<b>Slower</b>');
  await expect.poll(() => editor().notifications()).toContain('Saved other.json');

  await editor().command('Hotpath Lens: Show Baseline');
  await editor().preview.getByRole('cell', { name: '777 B', exact: true }).first().waitFor();
  await editor().preview.getByText('Reason: <b>Slower</b>').waitFor();
  await editor().command('Hotpath Lens: Show Baseline Drift');
  await editor()
    .preview.getByRole('heading', { name: /1 regression since the first of 2/ })
    .waitFor();
  await editor()
    .preview.getByRole('heading', { name: /--accepted \$\(price\)/ })
    .waitFor();
  await editor().screenshot('drift');
  expect(await editor().page.locator('.tab.dirty').count()).toBe(0);
});

test('thresholds that are calibrated with no policy are kept for the one that is created', async () => {
  await editor().command('View: Close All Editors');
  for (const path of ['hotpath/policy.toml', '.hotpath']) await rm(join(editor().workspace, path), { recursive: true });
  await editor().command('Hotpath Lens: Calibrate Thresholds...');
  await editor().pick('3 runs');
  await editor().clickInNotification('Create Policy');
  await editor().focusReaches('hotpath/policy.toml');
  await editor().page.locator('.squiggly-hint').first().waitFor({ state: 'attached' });
});

test('an error of the command line is shown without its advice on flags', async () => {
  const git = execa({ cwd: editor().workspace });
  const { stdout: unrelated } = await git`git ${AUTHOR} commit-tree HEAD^{tree} -m Unrelated`;
  await git`git branch unrelated ${unrelated}`;
  await editor().command('Hotpath Lens: Run Benchmark...');
  await editor().pick('unrelated');
  await expect.poll(() => editor().notifications()).toMatch(/no commit in common.* is shallow\.$/m);
});

test('a typing error in benchmarks.toml is named with its line', async () => {
  const path = join(editor().workspace, 'hotpath/benchmarks.toml');
  await writeFile(path, (await readFile(path, 'utf8')).replace('command', 'comand'));
  await editor().command('Hotpath Lens: Run Benchmark...');
  await expect.poll(() => editor().notifications()).toMatch(/benchmarks\.toml:2: .*comand/);
  await editor().clickInNotification('Go to the Error');
  await editor().page.locator('.statusbar-item', { hasText: 'Ln 2,' }).waitFor();
});

test('Run in Rounds goes on until the row is settled, and the panel plots each round', async () => {
  const script = `const fs = require('fs'), out = process.argv[1], round = Number(require('path').basename(out));
    const value = fs.existsSync('slower') ? [0, 128, 112, 141, 119, 133, 124][round] : 100 + (round % 3);
    fs.writeFileSync(out + '/times.json', JSON.stringify([{ name: 'checkout', unit: 'ms', value }]));`;
  const write = (path: string, text: string) => writeFile(join(editor().workspace, path), text);
  await write('hotpath/benchmarks.toml', `[default]\ncommand = ${node('-e', script, '{out}')}\n`);
  await write('hotpath/gate.toml', '[custom.reading]\n');
  await write('slower', '');
  await editor().command('Hotpath Lens: Run in Rounds...');
  await editor().pick('not committed yet');
  await expect.poll(terminal).toContain('threshold 10%, 6 rounds');
  await editor()
    .panel.getByRole('treeitem', { name: /checkout/ })
    .first()
    .click();
  const rounds = editor().panel.getByRole('list', { name: 'Rounds' }).getByRole('listitem');
  await expect.poll(() => rounds.count()).toBe(6);
  expect(await rounds.nth(2).getAttribute('title')).toBe('Round 3: 100.00 ms → 141.00 ms (+41%)');
  await editor().screenshot('rounds');
});

test('Explain leads from a finding to its line and the flame graph, and Measure again sees it mended', async () => {
  const { workspace, panel } = editor();
  const git = execa({ cwd: workspace });
  const write = (files: Record<string, string>) =>
    Promise.all(Object.entries(files).map(([path, text]) => writeFile(join(workspace, path), text)));
  const source = (line: string) => `#[hotpath::measure]\nfn price() {\n    ${line}\n    total();\n}\n`;
  await editor().command('View: Close All Editors');
  await rm(join(workspace, 'hotpath/gate.toml'), { force: true });
  await write({
    ...MEASURABLE,
    'hotpath/benchmarks.toml': `${MEASURABLE['hotpath/benchmarks.toml']}profile = ["cp", "stacks", "{out}"]\n`,
    'src/main.rs': source('let all = &LINES;'),
    stacks: 'price (src/main.rs:4);total 500\n',
  });
  await git`git add .`;
  await git`git ${AUTHOR} commit -m Profile`;
  await write({
    'cost.txt': '150',
    'src/main.rs': source('let all = LINES.clone();'),
    stacks: 'price (src/main.rs:3);clone 400\nprice (src/main.rs:4);total 500\n',
  });
  cli(workspace, ['run', '--against', 'HEAD']);
  // HEAD now holds the regression, so it must not become the baseline.
  await git`git ${AUTHOR} commit -am Clone`;

  await editor().open('src/main.rs', 2, 5);
  await expect.poll(() => editor().visibleText('src/main.rs')).toMatch(/fn price\(\).*\+50%/);
  await expect.poll(() => editor().squiggles('src/main.rs', 'error')).toBe(1);
  await editor().page.locator('[class*="codicon-"][class*="lightbulb"]').first().waitFor();
  await editor().applyQuickFix(/^Explain this regression/);
  await expect.poll(() => editor().visibleText('src/main.rs')).toMatch(/clone\(\);.*cause: 0 → 400 samples/);
  const frame = () => panel.locator('.flame-frame').innerText();
  await expect.poll(frame).toMatch(/price\s+500 samples → 900 samples/);
  await panel.getByRole('application', { name: 'Flame graph' }).press('ArrowDown');
  await editor().press('ArrowRight');
  await expect.poll(frame).toMatch(/clone\s+0 samples → 400 samples \(new\)/);
  await editor().press('/');
  await editor().type('tot\n');
  await expect.poll(frame).toMatch(/^total/);
  await panel.getByText('1 frame, 55.6% of all').waitFor();
  await editor().screenshot('explained');

  await panel.getByRole('button', { name: 'Measure again' }).click();
  await expect.poll(() => editor().notifications()).toContain('The regression is still there.');
  await editor().command('Notifications: Clear All Notifications');
  await write({ 'cost.txt': '100', 'src/main.rs': source('let all = LINES.iter();') });
  await editor().command('Hotpath Lens: Measure Again');
  await expect.poll(() => editor().notifications()).toContain('The regression is gone. `shop::price`');
  await expect.poll(() => panel.getByRole('heading', { level: 1 }).textContent()).toBe('No regressions');
  await editor().screenshot('mended');
  await editor().command('Notifications: Clear All Notifications');
});

test('a step is in the hover and the chart, and Find the commit traces it', async () => {
  const { workspace } = editor();
  const git = execa({ cwd: workspace });
  for (const path of ['hotpath/gate.toml', '.hotpath'])
    await rm(join(workspace, path), { recursive: true, force: true });
  for (const [path, text] of Object.entries(MEASURABLE)) await writeFile(join(workspace, path), text);
  await git`git remote add origin git@example.invalid:shop/shop.git`;
  const [commits, scatter]: [string[], () => number] = [[], noise(0.02)];
  for (let index = 0; index < 12; index++) {
    const cost = index < 7 ? 100 : 150;
    await writeFile(join(workspace, 'cost.txt'), String(cost));
    await git`git add .`;
    await git`git ${AUTHOR} commit --allow-empty -m ${`Change ${index}`}`;
    commits.push((await git`git rev-parse HEAD`).stdout);
    // The commit that did it was never measured.
    if (index === 7) continue;
    const value = Math.round(cost * scatter());
    const tables = [
      {
        section: 'functions.alloc',
        mode: 'alloc-bytes',
        entries: [{ key: 'shop::price', metrics: { avg: value, total: value } }],
      },
    ];
    const machine = { ...thisMachine(), architecture: undefined };
    addMeasurement(workspace, 'default', {
      commit: commits[index] ?? '',
      date: new Date().toISOString(),
      machine,
      tables,
    });
  }
  await writeFile(join(workspace, '.hotpath/.history/default/damaged.json'), '{"cut');
  cli(workspace, ['run', '--against', commits[0] ?? '']);

  await editor().open('src/main.rs', 2, 5);
  await expect.poll(() => editor().visibleText('src/main.rs')).toMatch(/fn price\(\).*\+50%/);
  expect(await editor().quickFixes()).toContain('Find the commit that made it worse');
  await editor().press('Escape');
  await editor().command('Show or Focus Hover');
  await editor()
    .page.locator('.monaco-hover', {
      hasText: /History of functions.alloc.*▁.*█.*Latest step.*is left out: it is cut short/s,
    })
    .waitFor();
  await editor().screenshot('history-hover');
  await editor().press('Escape');

  await editor().command('Hotpath Lens: Show Results');
  await editor().panel.getByRole('treeitem', { name: /price/ }).first().click();
  const step = editor().panel.getByRole('list', { name: 'Steps' }).first();
  expect(await step.getByRole('link').getAttribute('href')).toBe(
    `https://example.invalid/shop/shop/commit/${commits[8]}`,
  );
  await editor()
    .panel.locator('.alert', { hasText: /The history is incomplete.*it is cut short/ })
    .waitFor();
  await step.getByRole('button', { name: 'Find the commit' }).click();
  await expect.poll(() => editor().notifications()).toContain('Finding the commit');
  await expect
    .poll(() => editor().notifications(), { timeout: 90_000 })
    .toContain(`Commit ${commits[7]?.slice(0, 7)} made`);
  await editor().screenshot('history');
  await editor().clickInNotification('Explain');
  await expect.poll(terminal).toContain('hotpath-lens explain');
  // One command measures at a time, so the next test's click would be refused until this one has ended.
  await editor().panel.getByRole('heading', { name: 'What grew in benchmark default' }).waitFor();
});

test('Compare with main measures one benchmark, and answers on its line', async () => {
  const write = (files: Record<string, string>) =>
    Promise.all(Object.entries(files).map(([path, text]) => writeFile(join(editor().workspace, path), text)));
  const git = execa({ cwd: editor().workspace });
  await write(SELECTABLE);
  await git`git add .`;
  await git`git ${AUTHOR} commit -m Benchmarks`;
  await git`git branch -M main`;
  await write(SLOWER);

  await editor().command('Notifications: Clear All Notifications');
  await editor().open('test_speed.py');
  const lenses = editor().editorOf('test_speed.py').locator('.codelens-decoration a');
  await lenses
    .getByText(/Compare.with.main/)
    .first()
    .click();
  await lenses.getByText(/timing.\+50%.vs.main/).click();
  await editor().preview.getByText('One benchmark does not decide the check.').waitFor();
});
