import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';

/** The benchmark runs from its scratch folder. */
export const SCRATCH = __dirname;
export const CLI = join(SCRATCH, 'dist', 'cli.js');
export const SERVER = join(SCRATCH, 'dist', 'server.js');
export const MB = 2 ** 20;

/** Extra certificates are read at every start of Node, and the others change what a program does. */
const UNSET = ['NODE_EXTRA_CA_CERTS', 'NODE_OPTIONS', 'NODE_PATH', 'HOTPATH_POLICY_PATH', 'FORCE_COLOR'];
export const ENVIRONMENT = Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNSET.includes(name)));

/** One of bench/programs, bundled. */
export function program(name: string): string {
  return join(SCRATCH, 'programs', `${name}.js`);
}

/** Times a whole Node process. Its output must prove that it did the work. */
export function runNode(args: readonly string[], cwd: string, proof: RegExp): { ms: number; stderr: string } {
  const started = performance.now();
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env: ENVIRONMENT,
    encoding: 'utf8',
    maxBuffer: 256 * MB,
  });
  const ms = performance.now() - started;
  if (!proof.test(stdout)) throw new Error(`the output does not match ${proof}. ${stderr.split('\n')[0]}`);
  return { ms, stderr };
}

export function runNodeForPeak(args: readonly string[], cwd: string, proof: RegExp): { ms: number; mb: number } {
  const { ms, stderr } = runNode(['--require', program('peak-memory'), ...args], cwd, proof);
  return { ms, mb: Number(stderr.split('\n').at(-1)) / 1024 };
}

export function residentMb(pid: number | undefined): number {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' })) / 1024;
}
