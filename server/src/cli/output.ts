import { escapeControls } from '../render/escape';

export function print(text: string): void {
  process.stdout.write(text);
}

export function printJson(document: object): void {
  print(`${JSON.stringify(document)}\n`);
}

export function printError(sentence: string): void {
  process.stderr.write(`${escapeControls(sentence)}\n`);
}

export function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (FORCE_COLOR) return FORCE_COLOR !== '0';
  return !NO_COLOR && TERM !== 'dumb' && process.stdout.isTTY === true;
}
