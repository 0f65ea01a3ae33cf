import { type AST, ParseError, parseTOML } from 'toml-eslint-parser';
import { LIMITS } from '../catalogue';
import { NOT_UTF8 } from '../decode';
import type { Span } from '../model';
import type { PolicyProblem } from '../problems';
import { buildTree } from './build';
import { lineEnd, lineStart, spanIn } from './lines';
import { type Fault, findFault, MAX_DEPTH, repair } from './repair';
import type { Tree } from './tree';

/** Past this many, the text is hardly TOML at all. */
const MAX_REPAIRS = 20;

export interface TomlDocument {
  readonly tree: Tree;
  /** Why the tree does not hold all of the text. */
  readonly problems: readonly PolicyProblem[];
  /** The first syntax that TOML 1.0 lacks. */
  readonly newerSyntax?: Span;
}

/** Always gives a tree, of as much of the text as can be read. */
export function readToml(original: string): TomlDocument {
  const refusal = refuse(original);
  if (refusal) return { tree: buildTree(''), problems: [refusal] };
  // A space in place of the byte order mark keeps every offset.
  let text = original.replace(/^\uFEFF/, ' ');
  const problems: PolicyProblem[] = [];
  while (problems.length < MAX_REPAIRS) {
    const result = findFault(text) ?? locate(text);
    if ('tree' in result) return { ...result, problems };
    const repaired = repair(text, result);
    problems.push(repaired.problem);
    if (repaired.text === text) break;
    text = repaired.text;
  }
  return { tree: buildTree(''), problems };
}

function refuse(text: string): PolicyProblem | undefined {
  if (text.length > LIMITS.fileBytes || Buffer.byteLength(text) > LIMITS.fileBytes) {
    return { code: 'too-large', severity: 'error', message: `the file is larger than ${LIMITS.fileBytes} bytes` };
  }
  // UTF-16 without a byte order mark passes for UTF-8 that is full of these.
  if (text.includes('\0')) return { code: 'encoding', severity: 'error', message: NOT_UTF8 };
  const at = text.search(/\r(?!\n)/);
  if (at < 0) return undefined;
  const message = 'a line ends in a carriage return alone, and TOML needs LF or CRLF';
  return { code: 'encoding', severity: 'error', message, span: spanIn(text, at, at + 1) };
}

/** The parser that gives ranges is also the stricter one about dates, and knows which TOML version a form needs. */
function locate(text: string): Omit<TomlDocument, 'problems'> | Fault {
  const older = parseAs(text, '1.0');
  if ('type' in older) return tooManyDots(older) ?? { tree: buildTree(text, older) };
  const newer = parseAs(text, '1.1');
  if (!('type' in newer)) return newer;
  const start = lineStart(text, older.offset);
  const line = text.slice(start, lineEnd(text, older.offset));
  const newerSyntax = spanIn(text, start + line.length - line.trimStart().length, start + line.trimEnd().length);
  return tooManyDots(newer) ?? { tree: buildTree(text, newer), newerSyntax };
}

/** Dotted keys nest tables too, and the parser's own limit counts only brackets and braces. */
function tooManyDots({ tokens }: AST.TOMLProgram): Fault | undefined {
  let dots = 0;
  for (const { type, value, range } of tokens) {
    if (type === 'Punctuator') dots = value === '.' ? dots + 1 : 0;
    if (dots === MAX_DEPTH) return { offset: range[0], reason: 'nested too deeply' };
  }
  return undefined;
}

function parseAs(text: string, tomlVersion: '1.0' | '1.1'): AST.TOMLProgram | Fault {
  try {
    return parseTOML(text, { tomlVersion });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    return { offset: error.index, reason: error.message.replace(/^./, (first) => first.toLowerCase()) };
  }
}
