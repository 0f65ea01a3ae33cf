import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Notice } from '../../server/src/common/notice';
import { cli } from './cli';
import { type Files, TestWorkspace } from './lsp-workspace';

export const ALLOC_POLICY =
  'pr_check = "fail"\n\n[functions.alloc]\njudged = true\nfail_check = true\nmin_percent_change = 20\n';

/** A project whose benchmark reports the number in `cost.txt`. After it, `hangs`, `fails` or `silent` makes it so. */
export const MEASURABLE = {
  'bench.cjs': readFileSync('test/fixtures/measure/bench.cjs', 'utf8'),
  'cost.txt': '100',
  'Cargo.toml': '[package]\nname = "shop"\n',
  'src/main.rs': '#[hotpath::measure]\nfn price() {}\n',
  'hotpath/policy.toml': ALLOC_POLICY,
  'hotpath/benchmarks.toml': `[default]\ncommand = ${node('bench.cjs')}\n`,
};

export interface Call {
  readonly pid: number;
  readonly cost: string;
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly args: string[];
  readonly input?: string;
  readonly old: boolean;
  readonly children: number[];
}

/** A command of this Node, as TOML. */
export function node(...args: string[]): string {
  return JSON.stringify([process.execPath, ...args]);
}

export function committed(files: Files): TestWorkspace {
  const workspace = new TestWorkspace(files);
  workspace.git('init', '--initial-branch=main');
  commit(workspace, {});
  return workspace;
}

export function commit(workspace: TestWorkspace, files: Files): string {
  workspace.write(files);
  workspace.git('add', '.');
  workspace.git('commit', '-m', 'Change');
  return workspace.git('rev-parse', 'HEAD');
}

/** What the benchmark logged to the file that `CALLS` names. */
export function callsIn(log: string): Call[] {
  const lines = existsSync(log) ? readFileSync(log, 'utf8').split('\n').slice(0, -1) : [];
  return lines.map((line) => JSON.parse(line));
}

/** A process that has ended but that nobody has waited for does not count. */
export function isRunning(pid: number): boolean {
  try {
    return (
      process.kill(pid, 0) && !(process.platform === 'linux' && /\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8')))
    );
  } catch {
    return false;
  }
}

export function contentsOf(folder: string): Record<string, string> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    statSync(join(folder, file)).isFile(),
  );
  return Object.fromEntries(files.map((file) => [file, readFileSync(join(folder, file), 'latin1')]));
}

export const READING_GATE = 'pr_check = "fail"\n\n[custom.reading]\nfail_check = true\n';

/** A script that writes a reading into the folder `$1`. Its value is what the shell command prints. */
export function reporting(command: string): string {
  return `echo "[{\\"name\\": \\"cost\\", \\"unit\\": \\"ms\\", \\"value\\": $(${command})}]" > "$1/reading.json"\n`;
}

export const READING_TABLE = '[default]\ncommand = ["sh", "bench.sh", "{out}"]\n';

/** A project of shell scripts, which start at once. Its benchmark reports what `lib.sh` prints. */
export const SCRIPTED = {
  'README.md': 'A project.\n',
  'lib.sh': 'echo 10\n',
  'bench.sh': reporting('sh lib.sh'),
  'hotpath/gate.toml': READING_GATE,
  'hotpath/benchmarks.toml': READING_TABLE,
};

/** What a command that ends in a verdict says. There is no `state` when it gave none. */
export function verdictIn(workspace: TestWorkspace, args: readonly string[], env: Record<string, string> = {}) {
  const [command = '', ...rest] = args;
  const { status, stdout, stderr } = cli(workspace.root, [command, '--format', 'json', ...rest], { env });
  const { state, problems = [], warnings = [], result } = JSON.parse(stdout || '{}');
  const said: string[] = [
    ...problems.map(({ message }: Notice) => `problem: ${message}`),
    ...warnings.map(({ code, message }: Notice) => `${code}: ${message}`),
  ];
  return { status, state, said, notes: result?.notes, stderr };
}
