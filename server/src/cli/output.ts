import { fstatSync, statSync } from 'node:fs';
import { escapeControls } from '../render/escape';

export function print(text: string): void {
  process.stdout.write(text);
}

export function printJson(document: object): void {
  print(`${JSON.stringify(document)}\n`);
}

/** The editor has no flags to pass, so it gets no advice on them. Only it starts us with an IPC channel. */
export const startedByEditor = process.send !== undefined;

export function printError(sentence: string): void {
  process.stderr.write(`${escapeControls(sentence)}\n`);
}

export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0';
  return !NO_COLOR && TERM !== 'dumb' && process.stdout.isTTY === true;
}

/** After `compare > comparison.json` the shell has made that file, and it must not be taken for the latest result. */
export function isStandardOutput(path: string): boolean {
  const [output, file] = [fstatSync(1), statSync(path, { throwIfNoEntry: false })];
  return output.isFile() && output.ino === file?.ino && output.dev === file.dev;
}
