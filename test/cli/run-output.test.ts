import { expect, test } from 'vitest';
import { TestWorkspace } from '../support/lsp-workspace';
import { committed, verdictIn } from '../support/measuring';
import { toolFixture } from '../support/result-files';

const GATE = { 'hotpath/gate.toml': '[benchmarks.timing]\n[bundles.size]\n' };
const goOutput = (time: number) => `pkg: p\nBenchmarkA-2 \t100\t${time} ns/op\nPASS\n`;

/** `script` prints `printed.txt`, which differs between the sides. */
function running(script: string, base: string, head: string, ...flags: string[]) {
  const workspace = committed({ ...GATE, 'printed.txt': base });
  workspace.write({ 'printed.txt': head });
  return verdictIn(workspace, ['run', '--against', 'HEAD', ...flags, '--', 'sh', '-c', script]);
}

test('output that was redirected to base.txt and head.txt is found', () => {
  const workspace = new TestWorkspace({
    ...GATE,
    '.hotpath/base.txt': goOutput(100),
    '.hotpath/head.txt': goOutput(300),
  });
  expect(verdictIn(workspace, ['compare']).state).toBe('regressed');
});

test('what a command prints is shown and read, and rounds settle a time that has no bounds', () => {
  const { state, stderr } = running('cat printed.txt', goOutput(100), goOutput(130), '--rounds', '4');
  expect(state).toBe('regressed');
  expect(stderr).toContain('130 ns/op');
});

test("GNU time's report is read from standard error", () => {
  const report = toolFixture('gnu-time.txt');
  const script = 'gtime() { cat printed.txt >&2; }; gtime -v sleep';
  expect(running(script, report, report.replace('0:00.25', '0:00.75')).state).toBe('regressed');
});

test("size-limit's exit status for its own limit leaves the verdict to the gate, and another tool's does not", () => {
  const sizes = (size: number) => JSON.stringify([{ name: 'app', size, passed: false }]);
  expect(running('cat printed.txt; exit 1', sizes(100), sizes(150)).state).toBe('regressed');
  expect(running('cat printed.txt; exit 1', goOutput(1), goOutput(2)).stderr).toContain('exited with status 1');
});
