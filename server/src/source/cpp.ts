// Benchmarks in C++ are macros, which a grammar can only guess at, so the text is read by its brackets.
import type { Span } from '../common/span';

export interface CppCall {
  readonly callee: string;
  readonly values: readonly { readonly text: string; readonly span: Span }[];
  /** The calls that follow it with `->`. */
  readonly chain: readonly CppCall[];
  /** With its chain, or with the function's body that follows it. */
  readonly extent: Span;
}

const INERT = [
  String.raw`^[ \t]*#[ \t]*if[ \t]+0\b[^]*?^[ \t]*#[ \t]*(?:endif|else|elif)`,
  String.raw`^[ \t]*#(?:\\\r?\n|.)*`,
  String.raw`\/\/.*|\/\*[^]*?(?:\*\/|$(?![^]))`,
].join('|');
const LITERAL = String.raw`R"(\w*)\([^]*?\)\2"|"(?:\\.|[^"\\\n])*"|(?<!\w)'(?:\\.|[^'\\\n])*'`;
const NOT_CODE = new RegExp(`(${INERT})|${LITERAL}`, 'gm');

/** The calls whose start matches a pattern that ends at the opening bracket, outside comments and `#define`. */
export function callsInCpp(text: string, start: RegExp): CppCall[] {
  if (!start.test(text)) return [];
  const code = text.replace(NOT_CODE, (token, inert?: string) => (inert ? ' ' : '"').repeat(token.length));

  function callAt(index: number, head: string): CppCall | undefined {
    const parts = partsFrom(code, index + head.length - 1);
    const last = parts?.at(-1);
    if (!parts || !last) return undefined;
    const values = parts.map(({ start: from, end: to }) => {
      const part = code.slice(from, to);
      const span = { start: to - part.trimStart().length, end: from + part.trimEnd().length };
      return { text: text.slice(span.start, span.end), span };
    });
    return { callee: /\w+/.exec(head)?.[0] ?? '', values, chain: [], extent: { start: index, end: last.end + 1 } };
  }

  return [...code.matchAll(new RegExp(start, 'g'))].flatMap(({ 0: head, index }) => {
    const call = callAt(index, head);
    if (!call) return [];
    const chain: CppCall[] = [];
    const next = /\s*(?:->\s*\w+\s*\(|[({])/y;
    let { end } = call.extent;
    for (;;) {
      next.lastIndex = end;
      const [more] = next.exec(code) ?? [];
      const step = more && callAt(end, more);
      if (!step) return { ...call, chain, extent: { start: index, end } };
      if (step.callee) chain.push(step);
      end = step.extent.end;
    }
  });
}

/** What commas part inside the bracket that opens at an offset. Nothing if it never closes. */
function partsFrom(code: string, open: number): Span[] | undefined {
  const parts: Span[] = [];
  const signs = /[(){},]/g;
  signs.lastIndex = open;
  let [depth, start] = [0, open + 1];
  for (let sign = signs.exec(code); sign; sign = signs.exec(code)) {
    if (sign[0] !== ',') depth += '({'.includes(sign[0]) ? 1 : -1;
    if (depth === 0) return [...parts, { start, end: sign.index }];
    if (sign[0] === ',' && depth === 1) {
      parts.push({ start, end: sign.index });
      start = sign.index + 1;
    }
  }
  return undefined;
}
