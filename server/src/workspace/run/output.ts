// Some tools only print their results, so `run` keeps what a command prints, and reads that if it wrote nothing else.
import { closeSync, existsSync, mkdirSync, openSync, readSync } from 'node:fs';
import { dirname } from 'node:path';
import { ConsoleTableError, UnrecognisedFileError, UnrelatedFileError } from '../../results/reading';
import { TOOLS } from '../../tools/registry';
import { readResultPath } from '../read-path';
import type { Launch } from './program';

const ECHO_MS = 100;
const ECHO_BYTES = 65_536;

/**
 * Sends a command's output to a file, and shows it from there. With a pipe, the benchmark would wait for us, and we for
 * any child that it left running. A command that names `{out}` writes its results there, and keeps the terminal.
 */
export async function keepingOutput<T>(
  command: readonly string[],
  path: string,
  run: (output: Launch['output']) => Promise<T>,
): Promise<T> {
  const line = command.join(' ');
  if (line.includes('{out}')) return run(undefined);
  mkdirSync(dirname(path), { recursive: true });
  const [writer, reader] = [openSync(path, 'w'), openSync(path, 'r')];
  const echo = () => {
    for (let size = ECHO_BYTES; size === ECHO_BYTES; ) {
      const buffer = Buffer.allocUnsafe(ECHO_BYTES);
      size = readSync(reader, buffer);
      if (size > 0) process.stderr.write(buffer.subarray(0, size));
    }
  };
  const timer = setInterval(echo, ECHO_MS);
  try {
    const usesStandardError = TOOLS.some(({ recipe }) => recipe?.printsToStandardError?.test(line));
    return await run(usesStandardError ? { stderr: writer } : { stdout: writer });
  } finally {
    clearInterval(timer);
    echo();
    for (const file of [writer, reader]) closeSync(file);
  }
}

/** Whether kept output is a tool's. If it is, but cannot be used, the error says why. */
export async function holdsResults(path: string, label: string): Promise<boolean> {
  if (!existsSync(path)) return false;
  try {
    return (await readResultPath(path, { label })).kind === 'run';
  } catch (error) {
    const isForeign = error instanceof UnrelatedFileError || error instanceof UnrecognisedFileError;
    if (isForeign && !(error instanceof ConsoleTableError)) return false;
    throw error;
  }
}
