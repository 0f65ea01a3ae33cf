import { parse, TomlError } from 'smol-toml';
import { shown, unicodeEscape } from '../../common/wording';
import type { Span } from '../model';
import type { PolicyProblem } from '../problems';
import { codeOf, lineAt, lineEnd, lineStart, nextLine, spanIn } from './lines';

/** A policy needs four levels. */
export const MAX_DEPTH = 32;
/** Bounds the work that one broken statement can cause. */
const MAX_STEPS_BACK = 16;

/** Also one that lacks its opening bracket. */
const HEADER = /^(?:[ \t]*\[|[ \t]*[a-z]\w*(?: ?\. ?[a-z]\w*)+ ?\]| ?[a-z_]+ ?\])/;
const PAIR = /^(?:[\w. \t-]|"[^"]*"|'[^']*')+=/;

export interface Fault {
  readonly offset: number;
  readonly reason: string;
}

/** The first place where the text is not TOML. */
export function findFault(text: string): Fault | undefined {
  try {
    parse(text, { integersAsBigInt: true, maxDepth: MAX_DEPTH });
    return undefined;
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    let offset = 0;
    for (let line = 1; line < error.line; line++) offset = nextLine(text, offset);
    const reason = error.message.split('\n', 1)[0]?.replace('Invalid TOML document: ', '') ?? '';
    return { offset: Math.min(text.length, offset + error.column - 1), reason };
  }
}

/** What a piece of TOML says, as a text that is equal for equal meanings. Nothing when it is not TOML. */
export function meaningOf(text: string): string | undefined {
  try {
    const table = parse(text, { integersAsBigInt: true, maxDepth: MAX_DEPTH });
    return JSON.stringify(table, (_, value: unknown) =>
      typeof value === 'bigint' ? { integer: String(value) } : value,
    );
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

/** Overwrites the broken statement with spaces, so that the rest parses and keeps its offsets. */
export function repair(text: string, fault: Fault): { text: string; problem: PolicyProblem } {
  const start = statementStart(text, fault.offset);
  const end = statementEnd(text, start);
  const blanks = text.slice(start, end).replace(/[^\r\n]|\r(?!\n)/g, ' ');
  return { text: text.slice(0, start) + blanks + text.slice(end), problem: describe(text, fault, start, end) };
}

/** A half-typed array is only noticed on a later line, so this goes back until all that comes before is sound. */
function statementStart(text: string, offset: number): number {
  const own = lineStart(text, offset);
  let start = own;
  for (let steps = 0; steps < MAX_STEPS_BACK; steps++) {
    if (start === 0 || (lineAt(text, start).trim() !== '' && !findFault(text.slice(0, start)))) return start;
    do start = lineStart(text, start - 1);
    while (start > 0 && !startsStatement(lineAt(text, start)));
  }
  return own;
}

function statementEnd(text: string, start: number): number {
  const first = lineAt(text, start);
  let ends: (line: string) => boolean = () => true;
  // The keys below a broken header would otherwise be blamed for sitting in the table above it.
  if (HEADER.test(first)) ends = (line) => HEADER.test(line) && !isWithinRule(line, first);
  else if (/[[{]|"""|'''|=\s*(?:#|$)/.test(first)) ends = startsStatement;
  // The lines of an inline table look like statements, but only up to its closing brace.
  if (first.trimEnd().endsWith('{')) {
    const closing = firstLineBelow(text, start, (line) => HEADER.test(line) || line.trimStart().startsWith('}'));
    if (lineAt(text, closing).trimStart().startsWith('}')) return nextLine(text, closing);
  }
  return firstLineBelow(text, start, ends);
}

/** Whether a header names a table of the rule that a broken `[[header]]` starts. */
function isWithinRule(header: string, rule: string): boolean {
  const nameOf = (line: string) => codeOf(line).replace(/[\s[\]]/g, '');
  return /\[\[|\]\]/.test(codeOf(rule)) && nameOf(header).startsWith(`${nameOf(rule)}.`);
}

function firstLineBelow(text: string, start: number, isWanted: (line: string) => boolean): number {
  let at = nextLine(text, start);
  while (at < text.length && !isWanted(lineAt(text, at))) at = nextLine(text, at);
  return at;
}

function startsStatement(line: string): boolean {
  return HEADER.test(line) || PAIR.test(line);
}

function describe(text: string, { offset, reason }: Fault, start: number, end: number): PolicyProblem {
  const first = lineAt(text, start);
  const from = start + first.length - first.trimStart().length;
  const firstLine = spanIn(text, from, Math.max(from + 1, start + first.replace(/\s+#.*/, '').trimEnd().length));
  const last = HEADER.test(first) ? lineEnd(text, start) : start + text.slice(start, end).trimEnd().length;
  const problem = { severity: 'error', statement: spanIn(text, from, last), offset } as const;
  if (/nested/.test(reason)) {
    const message = `values are nested more than ${MAX_DEPTH} levels deep`;
    return { ...problem, code: 'too-deep', message, span: firstLine };
  }
  const isWithin = offset >= start && offset <= last && !HEADER.test(first);
  const unclosed = isWithin && /string/.test(reason) ? unclosedString(text, offset) : undefined;
  if (unclosed) {
    const message = 'invalid TOML: the string has no closing quote on its line';
    return { ...problem, code: 'syntax', message, span: unclosed };
  }
  const span = (isWithin && tokenAt(text, offset)) || bareValue(text, firstLine) || firstLine;
  if (/redefine|multiple times/.test(reason)) {
    const message = `this ${HEADER.test(first) ? 'table' : 'key'} is already defined, and TOML allows it only once`;
    return { ...problem, code: 'duplicate-key', message, span };
  }
  return {
    ...problem,
    code: 'syntax',
    message: `invalid TOML: ${plainReason(reason, first)}`,
    span,
  };
}

/** The parser's words for the commonest slips do not say what to do. */
function plainReason(reason: string, line: string): string {
  const invisible = /[\p{Cf}\p{Zs}]/u.exec(line.replace(/ |"[^"]*"|'[^']*'|#.*/g, ''))?.[0];
  if (invisible) return `this line holds ${shown(unicodeEscape(invisible))}, an odd space or invisible character`;
  if (line.startsWith('```')) return 'this is a Markdown fence, which came along with copied text';
  if (/end of key/.test(reason) || (/character in key/.test(reason) && /^[\w.-]+\s*(#.*)?$/.test(line))) {
    return HEADER.test(line) ? 'the header has no closing `]`' : 'a key needs `=` and a value after it';
  }
  if (/escape/.test(reason)) return `${reason}; write a backslash twice, or use single quotes`;
  if (reason !== 'invalid value') return reason;
  return /=\s*(#|$)/.test(line) ? 'the key has no value' : `${reason}; text needs quotes around it`;
}

/** Up to where its quote most likely belongs: before any closing brackets and comment. */
function unclosedString(text: string, offset: number): Span | undefined {
  const start = lineStart(text, offset) + codeOf(lineAt(text, offset)).length;
  const token = /^["'](?:.*?[^\s,\]}])??(?=[\s,\]}]*(?:\s#|$))/.exec(
    text.slice(start, lineEnd(text, offset)).slice(0, 400),
  );
  return token ? spanIn(text, start, start + token[0].length) : undefined;
}

/** In `match = a::b` the parser stops only after the value. */
function bareValue(text: string, { start, end }: Span): Span | undefined {
  const value = /^[\w.\s]+=\s*([^\s"'[{].*)$/.exec(text.slice(start, end))?.[1];
  return value === undefined ? undefined : spanIn(text, end - value.length, end);
}

/** The parser may stop in the middle of a word, such as at the `m` of `5ms`. */
function tokenAt(text: string, offset: number): Span | undefined {
  const token = /^(?:"[^"]*"?|'[^']*'?|[^\s,=\]}#]+)/.exec(text.slice(offset, lineEnd(text, offset)));
  if (!token) return undefined;
  let start = offset;
  while (/\w/.test(text.charAt(offset)) && /[\w.]/.test(text.charAt(start - 1))) start--;
  return spanIn(text, start, offset + token[0].length);
}
