import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { allocations } from '../support/judging';
import { start } from '../support/lsp-client';
import { TestWorkspace } from '../support/lsp-workspace';
import { ALLOC_POLICY, MEASURABLE } from '../support/measuring';

const POLICY = 'hotpath/policy.toml';
const report = (noisy: number, steady: number) =>
  JSON.stringify({ ...allocations({ noisy, steady }), meta: { os: 'linux-aarch64' } });
const RUNS = { '1.json': report(110, 100), '2.json': report(130, 102), '3.json': report(100, 100) };

test('the suggestion reaches an open editor, with its two fixes', async () => {
  const client = await start({ [POLICY]: ALLOC_POLICY, ...RUNS });
  await client.open(POLICY);
  const { json } = cli(client.workspace.root, ['calibrate', ...Object.keys(RUNS), '--format', 'json']);
  expect(json().sections).toMatchObject([{ section: 'functions.alloc', current: 20, noise: 30, suggested: 31 }]);

  await expect
    .poll(() => client.diagnostics(POLICY), { timeout: 20_000 })
    .toMatchObject([
      {
        code: 'below-noise',
        range: { start: { line: 5 } },
        message: expect.stringMatching(/on linux-aarch64 .* 30% .* 31/),
      },
    ]);
  const [raise, ignore] = await client.actions(POLICY, 'min_percent_change');
  await client.apply(POLICY, raise?.edit);
  expect(client.text(POLICY)).toBe(ALLOC_POLICY.replace('20', '31'));
  await client.expectProblems(POLICY, []);
  await client.type(POLICY, ALLOC_POLICY);
  await client.apply(POLICY, ignore?.edit);
  expect(client.text(POLICY)).toMatch(/= 20\nignore = \[\s*"noisy"/);
  await expect
    .poll(() => client.diagnostics(POLICY), { timeout: 20_000 })
    .toMatchObject([{ code: 'above-noise', message: expect.stringContaining('threshold of 5, with room to spare') }]);
});

test('it makes its own runs, which are not taken for results', () => {
  const { root } = new TestWorkspace(MEASURABLE);
  const { json, stderr } = cli(root, [
    'calibrate',
    '--runs',
    '3',
    '--format',
    'json',
    '--',
    process.execPath,
    'bench.cjs',
  ]);
  expect(stderr.match(/measuring 100/g)).toHaveLength(3);
  expect(json()).toMatchObject({
    machine: expect.stringContaining(process.arch),
    sections: [{ noise: 0, suggested: 1 }],
  });
  expect(cli(root, ['compare']).stderr).toContain('No results were found');
});

test.each([
  [['1.json', '2.json'], 'takes 3 to 50 runs'],
  [['1.json', '2.json', './1.json'], 'given twice'],
])('%j is too little to go by', (paths, cause) => {
  const { status, stderr } = cli(new TestWorkspace(RUNS).root, ['calibrate', ...paths]);
  expect([status, stderr]).toEqual([1, expect.stringContaining(cause)]);
});
