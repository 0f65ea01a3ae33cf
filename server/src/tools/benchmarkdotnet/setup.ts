import { posix } from 'node:path';
import { byManifest, filesNamed, harnessAmong, isUnder, type ProjectTree, type Setup, type Suite } from '../setup';

const BENCHMARK = /[[,]\s*Benchmark\s*[\](,]/;
const OWN_JOB = /Job(?:Attribute)?\s*[\](,]|\bAddJob\(/;

export const setup: Setup = {
  manifest: /\.(?:csproj|slnx?)$/,
  find(project) {
    const manifests = filesNamed(project, /\.csproj$/);
    const users = manifests.filter((file) => project.read(file).includes('BenchmarkDotNet'));
    const found = filesNamed(project, /\.cs$/).filter(
      (file) => users.some((user) => isUnder(posix.dirname(user), file)) && BENCHMARK.test(project.read(file)),
    );
    return byManifest(users, found).map(([manifest, sources]) => suiteOf(project, manifest, sources));
  },
  example: {
    path: 'Benchmarks/Program.cs',
    needs: 'First run `dotnet new console -o Benchmarks` and `dotnet add Benchmarks package BenchmarkDotNet`.',
    text: `using BenchmarkDotNet.Attributes;
using BenchmarkDotNet.Running;

BenchmarkSwitcher.FromAssembly(typeof(Sorting).Assembly).Run(args);

public class Sorting
{
    [Benchmark]
    public void Sort() => Array.Sort(new[] { 3, 1, 2 });
}
`,
  },
};

function suiteOf(project: ProjectTree, manifest: string, sources: string[]): Suite {
  const [folder, settings] = [posix.dirname(manifest), project.read(manifest)];
  const texts = filesNamed(project, /\.cs$/).flatMap((file) => (isUnder(folder, file) ? project.read(file) : []));
  // `dotnet run` refuses to choose among several frameworks.
  const frameworks = /<TargetFrameworks[^>]*>([^<]*)/.exec(settings)?.[1]?.match(/\bnet\d+\.\d+/g) ?? [];
  const newest = frameworks.toSorted((a, b) => b.localeCompare(a, 'en', { numeric: true })).slice(0, 1);
  const run = [
    'dotnet',
    'run',
    '-c',
    'Release',
    '--project',
    manifest,
    ...newest.flatMap((name) => ['--framework', name]),
  ];
  // A job on the command line runs beside those of the source, and not in their place.
  const job = texts.some((text) => OWN_JOB.test(text)) ? [] : ['--job', 'short'];
  const command = [
    ...run,
    '--',
    '--filter',
    '*',
    ...job,
    '--exporters',
    'fulljson',
    '--memory',
    '--artifacts',
    '{out}',
  ];
  const passesArguments = texts.some((text) => /\.Run\w*(?:<[^>]*>)?\([^;]*\bargs\b/.test(text));
  return {
    folder,
    sources,
    // With no reference to another project, the code under test may be in these very files.
    table: { command, harness: settings.includes('ProjectReference') ? harnessAmong(sources) : [] },
    sections: ['benchmarks.timing', 'benchmarks.alloc'],
    notes: passesArguments
      ? []
      : [
          `\`${manifest}\` must pass its arguments on: \`BenchmarkSwitcher.FromAssembly(typeof(Program).Assembly).Run(args)\`.`,
        ],
    ci: [
      {
        uses: 'actions/setup-dotnet@v5',
        with: { 'dotnet-version': `${/\bnet(\d+\.\d+)/.exec(newest[0] ?? settings)?.[1] ?? '10.0'}.x` },
      },
    ],
  };
}
