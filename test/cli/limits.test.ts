import { truncateSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { TestWorkspace } from '../support/lsp-workspace';

const MB = 2 ** 20;
const K6_METRIC = '{"type":"Metric","data":{"name":"a","type":"trend","contains":"time"},"metric":"a"}\n';

test.each([
  ['a document of 300 MB', 'inspect', '{"type":"hotpath_report",', 300 * MB, 'more than 256 MB'],
  ['20 million open brackets', 'inspect', '['.repeat(20e6), undefined, 'nested more than 100 levels'],
  ['a stream with an endless line', 'inspect', K6_METRIC, 1024 * MB, 'a line of more than 16 MB'],
  ['a policy of 1 GB', 'validate-policy', '#', 1024 * MB, 'larger than 65536 bytes'],
])('%s is refused within a heap of 96 MB', (_, command, start, size, cause) => {
  const workspace = new TestWorkspace({ input: start });
  if (size) truncateSync(workspace.path('input'), size);
  const args = command === 'inspect' ? [command, 'input'] : [command, '--file', 'input'];
  const { status, stdout, stderr } = cli(workspace.root, args, { env: { NODE_OPTIONS: '--max-old-space-size=96' } });
  expect([status, stdout + stderr]).toEqual([1, expect.stringContaining(cause)]);
});
