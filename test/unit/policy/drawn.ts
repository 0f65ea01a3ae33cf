import { expect } from 'vitest';
import { parseBenchmarks } from '../../../server/src/policy/benchmarks';
import type { FileKind } from '../../../server/src/policy/file-kind';
import { type ParsedFile, parsePolicy } from '../../../server/src/policy/parse';

/** Takes away the first line break, the common indentation and the last line's spaces. */
function dedent(text: string): string {
  if (!text.startsWith('\n')) return text;
  const indent = /^ */.exec(text.slice(1))?.[0].length ?? 0;
  const lines = text.slice(1).split('\n');
  return lines.map((line) => line.replace(new RegExp(`^ {0,${indent}}`), '')).join('\n');
}

export function parseAs(kind: FileKind, text: string): ParsedFile {
  return kind === 'benchmarks' ? parseBenchmarks(text) : parsePolicy(text, { dialect: kind });
}

/** The ways in which one text is saved. */
export const SAVED_AS: readonly ((text: string) => string)[] = [
  (text) => text,
  (text) => text.replaceAll('\n', '\r\n'),
  (text) => `\uFEFF${text}`,
];

/** The text must have exactly the problems that are drawn under its lines, however it is saved. */
export function check(drawing: string, kind: FileKind = 'policy'): void {
  const expected = dedent(drawing);
  const clean = expected.replace(/^ *\^.*\n/gm, '');
  for (const save of SAVED_AS) {
    const text = save(clean);
    const { problems } = parseAs(kind, text);
    const lines = text.split('\n');
    const drawn = clean.split('\n').flatMap((line, index) => {
      const offset = lines.slice(0, index).join('\n').length + (index > 0 || text.startsWith('\uFEFF') ? 1 : 0);
      const marks = problems
        .filter(({ span }) => (span?.line ?? 1) === index + 1)
        .map(({ span = { start: offset, end: offset }, severity, code }) => {
          return `${' '.repeat(span.start - offset)}${'^'.repeat(span.end - span.start)} ${severity}: ${code}`;
        });
      return [line, ...marks];
    });
    expect(drawn.join('\n')).toBe(expected);
  }
}
