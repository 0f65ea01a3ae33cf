import type { Span } from '../../common/span';
import type { Block, Header, InlineTable, KeyValue, List, TolerantTree, Value, Word } from './tree';

const SPACE = /[ \t]*/y;
const BLANK = /\s*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const UP_TO_COMMENT = /[^\r\n#]*/y;
const BARE_KEY = /[^\s.,=#"'[\]{}]*/y;
// Spaces belong to a bare value, so that `5 ms` typed without quotes is one word.
const BARE_VALUE = /[^\s,=#"'[\]{}]*(?:[ \t]+[^\s,=#"'[\]{}]+)*/y;
const CLOSING_BRACKETS = /\]\]?/y;
const HEADER_START = /\[\[?[ \t]*(?:[A-Za-z_]|\]|$)/my;
const KEY_AND_EQUALS = /(?:[\w.-]|"[^"\r\n]*")+[ \t]*=/y;
const MAX_DEPTH = 32;

/** Reads any text as TOML, without ever failing. What is left open ends where the next key or table plainly begins. */
export function parseTolerant(text: string, cursor = -1): TolerantTree {
  return new Scanner(text, cursor).document();
}

class Scanner {
  private at = 0;
  /** Set when something left open has read on to the first word of a later line. */
  private atLineStart = false;
  private readonly comments: Span[] = [];

  constructor(
    private readonly text: string,
    private readonly cursor: number,
  ) {}

  document(): TolerantTree {
    let pairs: KeyValue[] = [];
    const blocks: Block[] = [{ pairs }];
    for (this.skipGap(); this.at < this.text.length; this.skipGap()) {
      if (this.text[this.at] === '[') {
        pairs = [];
        blocks.push({ header: this.header(), pairs });
      } else {
        pairs.push(this.pair(0));
      }
      if (!this.atLineStart) this.skip(UP_TO_COMMENT);
    }
    return { text: this.text, blocks, comments: this.comments };
  }

  private header(): Header {
    const start = this.at;
    const array = this.text.startsWith('[[', start);
    this.at += array ? 2 : 1;
    const keys = this.keys();
    const closed = this.text[this.at] === ']';
    this.skip(CLOSING_BRACKETS);
    return { start, end: this.at, keys, array, closed };
  }

  private keys(): Word[] {
    const keys: Word[] = [];
    do {
      this.skip(SPACE);
      keys.push(this.word(BARE_KEY));
      this.skip(SPACE);
    } while (keys.length < MAX_DEPTH && this.take('.'));
    return keys;
  }

  private pair(depth: number): KeyValue {
    const start = this.at;
    const keys = this.keys();
    if (!this.take('=')) return { start, end: this.at, keys };
    const afterEquals = this.at;
    this.skip(SPACE);
    const value = this.value(depth);
    return { start, end: value?.end ?? this.at, keys, afterEquals, value };
  }

  private value(depth: number): Value | undefined {
    const first = this.text[this.at];
    if (depth < MAX_DEPTH && first === '[') return this.list(depth + 1);
    if (depth < MAX_DEPTH && first === '{') return this.inlineTable(depth + 1);
    const word = this.word(BARE_VALUE);
    return word.end > word.start ? word : undefined;
  }

  private list(depth: number): List {
    const start = this.at++;
    const items: Value[] = [];
    for (;;) {
      const before = this.at;
      const newLine = this.skipGap();
      if (this.take(']')) return { kind: 'list', start, end: this.at, items, closed: true };
      this.atLineStart = newLine && (this.sees(HEADER_START) || this.sees(KEY_AND_EQUALS));
      if (this.atLineStart || this.at >= this.text.length || this.text[this.at] === '}') {
        return { kind: 'list', start, end: this.openEnd(before), items, closed: false };
      }
      const item = this.value(depth);
      if (item) items.push(item);
      else this.at++;
    }
  }

  private inlineTable(depth: number): InlineTable {
    const start = this.at++;
    const pairs: KeyValue[] = [];
    for (let expectsKey = true; ; ) {
      const before = this.at;
      const newLine = this.skipGap();
      if (this.take('}')) return { kind: 'inline', start, end: this.at, pairs, closed: true };
      // TOML 1.1 lets it span lines, but a key at the margin more likely belongs to the table around it.
      this.atLineStart = newLine && (!expectsKey || this.text[this.at - 1] === '\n' || this.sees(HEADER_START));
      if (this.atLineStart || this.at >= this.text.length || this.text[this.at] === ']') {
        return { kind: 'inline', start, end: this.openEnd(before), pairs, closed: false };
      }
      expectsKey = this.take(',');
      if (expectsKey) continue;
      const pair = this.pair(depth);
      if (pair.end > pair.start) pairs.push(pair);
      else this.at++;
    }
  }

  /** Something left open reaches a cursor in the gap after it, since that is where it is being typed. */
  private openEnd(lastContent: number): number {
    const inGap = lastContent <= this.cursor && (this.cursor < this.at || this.at >= this.text.length);
    return inGap ? this.cursor : lastContent;
  }

  /** Skips blanks and comments, and tells whether it is now at the first word of a line. */
  private skipGap(): boolean {
    const from = this.at;
    for (this.skip(BLANK); this.text[this.at] === '#'; this.skip(BLANK)) {
      const start = this.at;
      this.skip(REST_OF_LINE);
      this.comments.push({ start, end: this.at });
    }
    const newLine = this.atLineStart || this.text.slice(from, this.at).includes('\n');
    this.atLineStart = false;
    return newLine;
  }

  private word(bare: RegExp): Word {
    const word = readWord(this.text, this.at, bare, this.cursor);
    this.at = word.end;
    return word;
  }

  private take(character: string): boolean {
    const found = this.text[this.at] === character;
    if (found) this.at++;
    return found;
  }

  private skip(expression: RegExp): void {
    this.at = skip(expression, this.text, this.at);
  }

  private sees(expression: RegExp): boolean {
    return startsWith(expression, this.text, this.at);
  }
}

const STRINGS: ReadonlyMap<string, RegExp> = new Map([
  ['"', /(?:[^"\\\r\n]+|\\[^\r\n]?)*/y],
  ["'", /[^'\r\n]*/y],
  ['"""', /(?:[^"\\]+|\\[\s\S]?|"(?!""(?!")))*/y],
  ["'''", /(?:[^']+|'(?!''(?!')))*/y],
]);
const AFTER_STRING = /[ \t]*(?:[,\]}#=\r\n]|\.[ \t]*[\w"']|\.?[ \t]*$)/my;
const ESCAPES: Readonly<Record<string, string>> = { b: '\b', t: '\t', n: '\n', f: '\f', r: '\r', e: '\x1b' };

/** The offset after what a sticky expression matches at `from`, or `from` itself. */
function skip(expression: RegExp, text: string, from: number): number {
  expression.lastIndex = from;
  return expression.test(text) ? expression.lastIndex : from;
}

function startsWith(expression: RegExp, text: string, from: number): boolean {
  expression.lastIndex = from;
  return expression.test(text);
}

/** Reads a string, or else whatever `bare` matches. A string that is still being typed ends at the cursor. */
function readWord(text: string, start: number, bare: RegExp, cursor: number): Word {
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
