// Runs programs for the other scripts. It imports no package, since a fresh clone has none.
import { spawnSync } from 'node:child_process';

/**
 * Runs a program in this terminal, and ends the script if it fails.
 * @param {string} program
 * @param {readonly string[]} args
 * @param {{ quiet?: boolean }} [options] With `quiet`, only a failure prints anything.
 */
export function run(program, args, { quiet = false } = {}) {
  const { status, error, stderr } = spawnSync(program, args, { stdio: quiet ? 'pipe' : 'inherit' });
  if (status !== 0 && stderr) process.stderr.write(stderr);
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * Runs the npm that started this script. On Windows, `npm` itself is a batch file that needs a shell.
 * @param {...string} args
 */
export function npm(...args) {
  const script = process.env.npm_execpath;
  if (script) run(process.execPath, [script, ...args]);
  else run('npm', args);
}
