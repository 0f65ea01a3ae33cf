import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { TestWorkspace } from '../support/lsp-workspace';

test.each(['orders', 'criterion', 'k6', 'quic'])('the gate of the %s example has no blind spot', (example) => {
  const { status, json } = cli(`examples/${example}`, ['self-test', '--format', 'json']);
  expect([status, json().blind_spots]).toEqual([0, []]);
});

test('it exits 1, names each blind spot, and says what would not fail the check', () => {
  const workspace = new TestWorkspace({
    'p.toml': '[functions.alloc]\njudged = true\n[functions.icount]\njudged = true\n',
  });
  const { status, stdout } = cli('examples/orders', [
    'self-test',
    'rounded/head.json',
    '--policy',
    workspace.path('p.toml'),
  ]);
  expect(status).toBe(1);
  expect(stdout).toMatch(/Blind spots\n {2}functions\.icount: the run did not measure it/);
  expect(stdout).toMatch(/would not fail the check\n {2}functions\.alloc/);
});
