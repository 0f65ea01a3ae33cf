// Every example in one window: nine projects inside the folder that is open, eight of them judged by a gate.
import { expect, test } from 'vitest';
import { useEditor } from '../support/editor';

// The Problems view draws only the rows that fit, so the window is tall.
const editor = useEditor({ copy: 'examples', viewport: { width: 1400, height: 1100 } });

const item = (name: RegExp) => editor().panel.getByRole('treeitem', { name });
const details = () => editor().panel.getByRole('region', { name: 'Details' });
const picker = () => editor().panel.getByRole('combobox', { name: 'Benchmark' });
const benchmarks = () => picker().getByRole('option', { includeHidden: true }).allTextContents();

/** Where a part of a chart is drawn, in pixels. */
function edges(selector: string): Promise<{ left: number; right: number; width: number }[]> {
  return details()
    .locator(selector)
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
}

async function showBenchmark(name: RegExp): Promise<void> {
  await picker().click();
  await picker().getByRole('option', { name }).click();
}

test('Problems has the findings of every project, in source or else on the line of the gate', async () => {
  await expect.poll(() => editor().status()).toMatch(/regressions?; 8 more did not pass/);
  await editor().problems();
  await editor().command('View: Toggle Maximized Panel');
  for (const finding of [
    /words\.rs.*\n`distinct_words` regressed.*Ln 9,/,
    /gate\.toml.*hyperfine.*\n`top-paths` regressed.*Ln 5,/,
    /report_test\.go.*\n.*500_lines` regressed.*Ln 19,/,
    /TagsBenchmark\.java.*\n.*isValid.*regressed.*Ln 17,/,
    /basket\.bench\.js.*\n.*distinct products` regressed.*Ln 7,/,
    /load\.js.*\n`name:checkout` regressed.*Ln 16,/,
    /pricing\.rs.*\n.*price_order` regressed/,
    /test_contacts\.py.*\n.*test_remove_unsubscribed` regressed.*Ln 11,/,
    /gate\.toml.*quic.*\n`clean` regressed.*Ln 4,/,
  ]) {
    await expect.poll(() => editor().problems()).toMatch(finding);
  }
  await editor().press('Control+J');
});

test('the status bar opens the panel, whose picker lists every project', async () => {
  await editor().statusItem.click();
  await expect
    .poll(benchmarks)
    .toEqual([
      expect.stringMatching(/^criterion.*: 1 regression$/),
      expect.stringMatching(/^go.*: 2 regressions$/),
      expect.stringMatching(/^hyperfine.*: 1 regression$/),
      expect.stringMatching(/^jmh.*: 2 regressions$/),
      expect.stringMatching(/^k6.*: 2 regressions$/),
      expect.stringMatching(/^orders.*: 1 regression$/),
      expect.stringMatching(/^pytest-benchmark.*: 1 regression$/),
      expect.stringMatching(/^quic.*: 2 regressions$/),
      expect.stringMatching(/^vitest.*: 1 regression$/),
    ]);
});

test('a Criterion row opens its bench_function, and draws two intervals that lie apart', async () => {
  await showBenchmark(/^criterion/);
  await item(/^Regression: distinct_words/).click();
  await expect
    .poll(() => editor().visibleText('criterion/benches/words.rs'))
    .toMatch(/bench_function\("distinct_words".*▲ timing \+\d/);

  await editor().screenshot('intervals');
  const intervals = details().locator('.intervals');
  await expect
    .poll(() => intervals.textContent())
    .toMatch(/^Base[\d.]+ \S+ to [\d.]+ \S+Head[\d.]+ \S+ to [\d.]+ \S+$/);
  const [base, head] = await edges('.intervals .range');
  expect(head?.left).toBeGreaterThan(base?.right ?? Number.NaN);
});

test('a Go row opens its b.Run, which is marked', async () => {
  await showBenchmark(/^go/);
  await item(/^Regression: .*500_lines/)
    .first()
    .click();
  await expect.poll(() => editor().visibleText('go/report_test.go')).toMatch(/b\.Run\("500.lines".*▲/);
  await editor().screenshot('go');
});

test('a k6 row opens its threshold, and its ladder shows a grown tail beside a steady mean', async () => {
  await showBenchmark(/^k6/);
  await item(/^Regression: name:checkout/).click();
  await expect.poll(() => editor().visibleText('k6/load.js')).toMatch(/\{name:checkout\}.*▲/);

  const ladder = details().locator('.ladder');
  await expect.poll(() => ladder.textContent()).toMatch(/^avg.*p50.*p90.*p95.*p99.*past the threshold/);
  expect(await ladder.getByText('past the threshold').count()).toBe(1);
  await editor().screenshot('ladder');
  const [bases, heads] = [await edges('.rung .base'), await edges('.rung .head')];
  const growth = heads.map(({ width }, rung) => width / (bases[rung]?.width ?? Number.NaN));
  expect(growth.at(0)).toBeLessThan(1.25);
  expect(growth.at(-1)).toBeGreaterThan(1.25);
});

test("a click on a section's code lens lists that section of that benchmark", async () => {
  await editor().switchTo('k6/load.js');
  await editor().open('quic/hotpath/gate.toml');
  await editor().editorOf('quic/hotpath/gate.toml').locator('.codelens-decoration').getByText('2 regressions').click();
  await expect
    .poll(() => editor().panel.getByRole('treeitem').allTextContents())
    .toEqual([
      expect.stringContaining('QUIC transfer'),
      expect.stringMatching(/Regression clean goodput/),
      expect.stringMatching(/Regression lossy goodput/),
    ]);

  await editor().panel.getByRole('button', { name: 'Show every section' }).click();
  await item(/^Budgets/).waitFor();
});

test('a row with no source opens its rule', async () => {
  await showBenchmark(/^hyperfine/);
  await item(/^Regression: top-paths/).click();
  await expect.poll(() => editor().visibleText('hyperfine/hotpath/gate.toml')).toContain('min_percent_change');
  await editor().screenshot('no-source');
});

test('a Criterion tree is opened against a baseline that it has saved, until it is closed', async () => {
  await editor().command('Hotpath Lens: Open Results...');
  await editor().pick('A folder');
  await editor().chooseFile('New results', 'criterion', 'results', 'criterion');
  await editor().page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await editor().pick(/^mainsaved by Criterion/);
  const opened = editor().panel.getByText('These results were opened by hand.');
  await opened.waitFor();
  await item(/^Regression: distinct_words/).waitFor();
  await editor().screenshot('opened');

  await editor().panel.getByRole('button', { name: 'Close', exact: true }).click();
  await expect.poll(() => opened.count()).toBe(0);
});
