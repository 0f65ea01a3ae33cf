import type { Word } from './tree';

const STRINGS: ReadonlyMap<string, RegExp> = new Map([
  ['"', /(?:[^"\\\r\n]+|\\[^\r\n]?)*/y],
  ["'", /[^'\r\n]*/y],
  ['"""', /(?:[^"\\]+|\\[\s\S]?|"(?!""(?!")))*/y],
  ["'''", /(?:[^']+|'(?!''(?!')))*/y],
]);
const AFTER_STRING = /[ \t]*(?:[,\]}#=\r\n]|\.[ \t]*[\w"']|\.?[ \t]*$)/my;
const ESCAPES: Readonly<Record<string, string>> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', e: '\x1b' };

/** The offset after what a sticky expression matches at `from`, or `from` itself. */
export function skip(expression: RegExp, text: string, from: number): number {
  expression.lastIndex = from;
  return expression.test(text) ? expression.lastIndex : from;
}

export function startsWith(expression: RegExp, text: string, from: number): boolean {
  expression.lastIndex = from;
  return expression.test(text);
}

/** Reads a string, or else whatever `bare` matches. A string that is still being typed ends at the cursor. */
export function readWord(text: string, start: number, bare: RegExp, cursor: number): Word {
  const first = text.charAt(start);
  const quote = text.startsWith(first.repeat(3), start) ? first.repeat(3) : first;
  const content = STRINGS.get(quote);
  if (!content) {
    const end = skip(bare, text, start);
    return { kind: 'word', start, end, text: text.slice(start, end), quote: '', closed: false };
  }
  const from = start + quote.length;
  let to = skip(content, text, from);
  let closed = text.startsWith(quote, to);
  // In `["a, "b"]` the quote that seems to close the first string opens the second.
  if (from <= cursor && cursor <= to && !(closed && startsWith(AFTER_STRING, text, to + quote.length))) {
    to = cursor;
    closed = false;
  }
  const end = closed ? to + quote.length : to;
  return { kind: 'word', start, end, text: resolveEscapes(text.slice(from, to), quote), quote, closed };
}

/** The part of a word that lies before the cursor. */
export function typedPart(text: string, word: Word, cursor: number): string {
  return resolveEscapes(text.slice(word.start + word.quote.length, cursor), word.quote);
}

function resolveEscapes(raw: string, quote: string): string {
  if (!quote.startsWith('"') || !raw.includes('\\')) return raw;
  return raw.replace(/\\(u[\da-fA-F]{4}|U00(?:0[\da-fA-F]|10)[\da-fA-F]{4}|.?)/g, (_, code: string) =>
    code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}
