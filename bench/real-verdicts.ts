// How often `run` is wrong about real programs, beside a busy process. It needs the tools on PATH, and takes long.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { loadavg } from 'node:os';
import { dirname, join } from 'node:path';
import { mean } from 'simple-statistics';
import type { Run } from '../server/src/results/model';
import { CLI, SCRATCH } from './processes';
import { markdownRows } from './table';

const TRIALS = 20;

interface Suite {
  readonly name: string;
  readonly table: Readonly<Record<string, unknown>>;
  readonly slowdown: number;
  /** Its files, with the first benchmark doing `work` times as much. */
  readonly files: (work: number) => Record<string, string>;
}

const awk = (steps: number) => `BEGIN { for (i = 0; i < ${steps}; i++) sum += i }`;
const python = (name: string, steps: number) =>
  `def test_${name}(benchmark):\n    benchmark.pedantic(lambda: sum(i * i for i in range(${steps})), rounds=20)\n`;

export const SUITES: Readonly<Record<string, Suite>> = {
  'real-hyperfine': {
    name: 'hyperfine, `--rounds auto`',
    table: {
      command: [
        'hyperfine',
        '-N',
        '--runs=10',
        '--export-json={out}/times.json',
        ...['a', 'b', 'c'].map((name) => `awk -f ${name}.awk`),
      ],
      rounds: 'auto',
    },
    slowdown: 1.25,
    files: (work) => ({ 'a.awk': awk(200_000 * work), 'b.awk': awk(100_000), 'c.awk': awk(50_000) }),
  },
  'real-pytest': {
    name: 'pytest-benchmark, `--rounds auto`',
    table: { command: ['pytest', '-q', '--assert=plain', '--benchmark-json={out}/times.json'], rounds: 'auto' },
    slowdown: 1.25,
    files: (work) => ({
      'test_sums.py': python('a', 20_000 * work) + python('b', 10_000) + python('c', 5000),
      // Asking for the CPU's name takes longer than the benchmarks do.
      'conftest.py': 'def pytest_benchmark_generate_machine_info():\n    return {}\n',
      '.gitignore': '__pycache__\n',
    }),
  },
  'real-rust': {
    name: 'Rust, `--measure instructions`',
    table: { build: ['rustc', '-O', 'main.rs'], command: ['./main'], measure: 'instructions' },
    slowdown: 1.03,
    files: (work) => ({
      'main.rs': `fn main() {
        let mut counts = std::collections::HashMap::<String, u32>::new();
        for n in 0..${20_000 * work}u64 { *counts.entry(format!("word{}", n * n % 997)).or_default() += 1; }
        println!("{}", counts.len());
      }`,
      '.gitignore': 'main\n',
    }),
  },
};

export function realVerdictsTable(suites: readonly Suite[]): string {
  const busy = spawn(process.execPath, ['-e', 'for (;;);'], { stdio: 'ignore' });
  try {
    const heading = [
      'Suite',
      'Change',
      'Fails',
      'Warns',
      'Passes',
      'Mean rounds',
      'A plain threshold fails',
      'Load average',
    ];
    const rows = suites.flatMap((suite) => [rowOf(suite, 1), rowOf(suite, suite.slowdown)]);
    return markdownRows([heading, heading.map((_, column) => (column < 2 ? '---' : '--:')), ...rows]);
  } finally {
    busy.kill();
  }
}

function rowOf(suite: Suite, work: number): string[] {
  const root = projectOf(suite, work);
  const trials = Array.from({ length: TRIALS }, () => trial(root));
  const count = (state: string) => String(trials.filter((each) => each.state === state).length);
  const inRounds = 'rounds' in suite.table;
  const row = [
    suite.name,
    work === 1 ? 'None' : `+${Math.round((work - 1) * 100)}%`,
    ...['regressed', 'passed_with_warnings', 'passed'].map(count),
    inRounds ? mean(trials.map(({ rounds }) => rounds)).toFixed(1) : '',
    inRounds ? String(trials.filter(({ plainFails }) => plainFails).length) : '',
    mean(trials.map(({ load }) => load)).toFixed(1),
  ];
  console.error(row.join(', '));
  return row;
}

function projectOf({ name, table, files }: Suite, work: number): string {
  const root = join(SCRATCH, `${name.split(',')[0]}-${work}`);
  const write = (texts: Record<string, string>) => {
    for (const [path, text] of Object.entries(texts)) {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      writeFileSync(join(root, path), text);
    }
  };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=', ...args], { cwd: root });
  const keys = Object.entries(table).map(([key, value]) => `${key} = ${JSON.stringify(value)}\n`);
  write({
    ...files(1),
    'hotpath/benchmarks.toml': `[default]\n${keys.join('')}`,
    'hotpath/gate.toml': '[benchmarks.timing]\n[benchmarks.icount]\n',
  });
  git('init', '--quiet');
  git('add', '.');
  git('commit', '--quiet', '--message=Baseline');
  // With no change at all, `run` would rightly warn that both sides are the same code.
  write({ ...files(work), 'README.md': 'A change.\n' });
  return root;
}

function trial(root: string) {
  const args = [CLI, 'run', '--against=HEAD', '--format=json', '--full'];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (!stdout) throw new Error(stderr.trim().split('\n').at(-1));
  const verdict: { state: string; rounds?: number; lens: { runs: { head: Run; baselines: Run[] } } } =
    JSON.parse(stdout);
  if (verdict.state === 'invalid' || verdict.state === 'not_judged')
    throw new Error(`A run in ${root} was ${verdict.state}.`);
  // A plain gate measures each side once, and fails when a mean is 10% higher.
  const firstMeans = (run?: Run) => run?.tables[0]?.entries.map(({ rounds }) => rounds?.[0]?.metrics.avg ?? 0) ?? [];
  const before = firstMeans(verdict.lens.runs.baselines[0]);
  const plainFails = firstMeans(verdict.lens.runs.head).some((after, index) => after >= 1.1 * (before[index] ?? 0));
  return { state: verdict.state, rounds: verdict.rounds ?? 0, plainFails, load: loadavg()[0] ?? 0 };
}
