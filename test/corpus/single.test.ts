// BenchmarkDotNet needs the .NET SDK and NuGet, so a stand-in for `dotnet` replays its real reports.
import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { corpusPath, describeCorpus } from '../support/corpus';
import { committed } from '../support/measuring';

/** Each report holds one method. Like the tool, it writes those whose whole name matches the filter. */
const DOTNET = `#!/bin/sh
while [ $# -gt 0 ]; do case $1 in --filter) filter=$2;; --artifacts) out=$2;; esac; shift; done
mkdir "$out/results"
for report in "$REPORTS/$(cat side.txt)"/*.json; do
  case $(grep -o '"FullName": *"[^"]*' "$report" | sed 's/.*"//') in $filter) cp "$report" "$out/results";; esac
done
`;

describeCorpus('run --only', () => {
  test('measures one method of BenchmarkDotNet', () => {
    const workspace = committed({
      '../bin/dotnet': DOTNET,
      'perf/Perf.csproj': '',
      'perf/side.txt': 'base',
      'perf/Arrays.cs': `namespace Demo.Benchmarks;
        public class ArrayProcessorBenchmarks { [Benchmark] public void GenerateArray() {} }`,
    });
    chmodSync(workspace.path('../bin/dotnet'), 0o755);
    workspace.write({ 'perf/side.txt': 'head' });
    const env = {
      PATH: workspace.path('../bin') + delimiter + process.env.PATH,
      REPORTS: corpusPath('tools/benchmarkdotnet/pair-0.15.1'),
    };
    const { status, stdout, stderr } = cli(workspace.root, ['run', '--only=perf/Arrays.cs:2', '--full'], { env });
    expect(status, stderr).toBe(0);
    expect(stdout).toMatch(/unchanged +Demo.Benchmarks.ArrayProcessorBenchmarks.GenerateArray +avg +17.9\d µs/);
    expect(stdout).not.toContain('GenerateString');
  });
});
