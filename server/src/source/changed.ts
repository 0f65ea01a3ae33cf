import { type Definition, named } from './definition';
import type { Changed } from './place';
import type { SourceFile } from './source-file';

const STRING = String.raw`"(?:\\[^]|[^"\\])*"`;
const C_TOKEN = new RegExp(String.raw`(\/\/.*|\/\*[^]*?\*\/)|${STRING}|'(?:\\.|[^'\\])'|\w+|\S`, 'g');
const PYTHON_TOKEN = new RegExp(String.raw`(#.*)|${STRING}|'(?:\\.|[^'\\\n])*'|\w+|\S`, 'g');

/** Whether a definition reads differently in an earlier text. Spacing, comments and moves do not count. */
export async function differsFrom(earlier: SourceFile, now: SourceFile, definition: Definition): Promise<Changed> {
  if (earlier.text === now.text) return 'no';
  const { kind, word, qualifier } = definition;
  const same = named(await earlier.definitions(), kind, word).filter((old) => old.qualifier === qualifier);
  // It was measured, so a text that lacks it is not the measured one.
  if (same.length === 0) return 'unknown';
  const tokens = tokensOf(now, definition);
  return same.some((old) => tokensOf(earlier, old) === tokens) ? 'no' : 'yes';
}

function tokensOf({ path, text }: SourceFile, { extent }: Definition): string {
  const code = text.slice(extent.start, extent.end).replaceAll('\r\n', '\n');
  const tokens = [...code.matchAll(path.endsWith('.py') ? PYTHON_TOKEN : C_TOKEN)]
    .filter(([, comment]) => comment === undefined)
    .map(([token]) => token);
  // A formatter adds a trailing comma when it wraps a list.
  return tokens.filter((token, index) => token !== ',' || !/^[)\]}>]$/.test(tokens[index + 1] ?? '')).join(' ');
}
