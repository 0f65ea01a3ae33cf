/** A function in source text, with the attributes or decorators above it. Lines count from 1. */
export interface Routine {
  /** Empty for the part of a file that is in no function. */
  readonly name: string;
  readonly start: number;
  readonly header: number;
  readonly end: number;
}

const NAME = String.raw`([\p{L}_$][\p{L}\p{N}_$]*)`;
const HEADERS = [
  String.raw`^func\s+(?:\([^)]*\)\s*)?${NAME}\s*[(\[]`,
  String.raw`(?:^|\s)(?:fn|def|fun|func|function\s*\*?)\s+(?:self\.)?${NAME}`,
  String.raw`${NAME}\s*(?::[^=]+)?[=:]\s*(?:async\s+)?(?:function\b|(?:\([^()]*\)|\w+)\s*(?::[^=]+)?=>\s*(?:[{(]\s*)?$)`,
  String.raw`^(?:export\s+)?const\s+${NAME}\s*=\s*(?:async\s+)?(?:\([^()]*\)|\w+)\s*(?::[^=]+)?=>`,
].map((pattern) => new RegExp(pattern, 'u'));

/** C, Java and methods in JavaScript have no keyword: only types and modifiers stand before the name. */
const BARE_HEADER = new RegExp(String.raw`^(?:[\w:<>,*&~#\[\] ]*[\s*&:~#])?${NAME}\s*(?:<[^()]*>)?\(`, 'u');
const STATEMENT =
  /^(?:if|else|for|foreach|while|do|switch|match|case|catch|return|await|yield|new|throw|using|lock|synchronized|go|defer|try|with|let|use|impl)\b/;
/** Generated code has endless lines, on which the patterns here would take minutes. */
const LONGEST_LINE = 400;

/**
 * The functions of a text in any language, found by their headers and their indentation. The grammars in `source/` know
 * benchmarks in a few languages, while a profile may name a file in any. `code` is the lines without comments.
 */
export class Outline {
  readonly top: Routine;
  readonly routines: Routine[] = [];
  readonly #byLine: Routine[] = [];

  constructor(private readonly code: readonly string[]) {
    this.top = { name: '', start: 1, header: 1, end: code.length };
    code.forEach((_, index) => {
      const routine = this.#routineFrom(index + 1);
      if (!routine) return;
      this.routines.push(routine);
      for (let line = routine.start; line <= routine.end; line++) this.#byLine[line] = routine;
    });
  }

  /** The innermost. */
  routineAt(line: number): Routine {
    return this.#byLine[line] ?? this.top;
  }

  /** The last line of the block that a line opens, or the line itself. */
  blockEnd(line: number): number {
    const depth = indentOf(this.code[line - 1] ?? '');
    let end = line;
    for (let next = line + 1; next <= this.code.length; next++) {
      const text = this.code[next - 1] ?? '';
      if (/^\s*$|^#|^\w+:$/.test(text) && !/^(?:else|try|except|finally):/.test(text)) continue;
      if (indentOf(text) <= depth) {
        if (indentOf(text) < depth || !/^\s*(?:[)\]{}]|where\b|end\b)/.test(text)) break;
        if (/^\s*(?:\}|end\b)/.test(text) && !/[{(]\s*$/.test(text)) return next;
      }
      end = next;
    }
    return end;
  }

  #routineFrom(header: number): Routine | undefined {
    const text = (this.code[header - 1] ?? '').trim();
    const declared = HEADERS.map((pattern) => pattern.exec(text)?.[1]).find(Boolean);
    const name = declared ?? (STATEMENT.test(text) ? undefined : BARE_HEADER.exec(text)?.[1]);
    if (!name) return undefined;
    const end = this.blockEnd(header);
    // A call looks like a header until its closing bracket, which in a header is followed by the body.
    if (
      !declared &&
      !/^[^(]*\((?:[^(){};]|\([^()]*\)|\{[^{};]*\})*\)[^(){};.=]*\{/.test(
        this.code.slice(header - 1, Math.min(end, header + 12)).join(' '),
      )
    ) {
      return undefined;
    }
    let start = header;
    while (/^\s*(?:@|#\[)/.test(this.code[start - 2] ?? '')) start--;
    return { name, start, header, end };
  }
}

function indentOf(line: string): number {
  return line.search(/\S|$/);
}

const STRING = String.raw`"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const TEMPLATE = /`(?:\\.|[^`\\])*`/.source;
const HASH_COMMENTS = new RegExp(`(#.*)|("""[^]*?"""|'''[^]*?''')|${STRING}`, 'g');
const SLASH_COMMENTS = new RegExp(String.raw`(\/\/.*|\/\*[^]*?\*\/)|(${TEMPLATE})|${STRING}`, 'g');

/** The same lines without their comments and documentation. */
export function withoutComments(path: string, lines: readonly string[]): string[] {
  const pattern = /\.(?:py|rb|sh|toml|ya?ml)$/.test(path) ? HASH_COMMENTS : SLASH_COMMENTS;
  const text = lines.join('\n');
  const code = text.replace(pattern, (token, comment: string | undefined, long: string | undefined, at: number) => {
    if (!comment && !long) return token;
    if (comment || isDocstring(text, at, token)) return token.replace(/[^\n]/g, '');
    // A query or a pattern is code. It may begin its lines at the margin, which would end the function around it.
    const indent = ' '.repeat(indentOf(text.slice(text.lastIndexOf('\n', at) + 1, at)) + 1);
    if (token.startsWith('`')) return token.replace(/\n[ \t]*/g, `\n${indent}`);
    const parts = token.slice(3, -3).split('\n');
    return parts.map((part) => `"${part.trim().replaceAll('\\', '\\\\').replaceAll('"', "'")}"`).join(`\n${indent}`);
  });
  return code.split('\n').map((line) => line.slice(0, LONGEST_LINE).trimEnd());
}

/** In Python, a long string that begins a statement is documentation. One that follows `=` or a bracket is a value. */
function isDocstring(text: string, at: number, token: string): boolean {
  if (token.startsWith('`')) return false;
  const before = text.slice(Math.max(0, at - LONGEST_LINE), at).replace(/#.*\n/g, '\n');
  return /(?:^|\n)[ \t]*[ru]?$/.test(before) && !/[([,=\\]\s*[ru]?$/.test(before);
}

/** The names, keywords and numbers in some code, in order. What strings say is left out. */
export function wordsOf(code: string): string[] {
  return code.replace(/"(?:\\.|[^"\\])*"/g, '').match(/[\p{L}\p{N}_$]+/gu) ?? [];
}
