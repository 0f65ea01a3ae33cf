import fc from 'fast-check';
import { expect, test } from 'vitest';
import { complete } from '../../../server/src/authoring/completion';
import { hover } from '../../../server/src/authoring/hover';
import type { OutlineItem } from '../../../server/src/authoring/model';
import { folding, outline } from '../../../server/src/authoring/outline';
import type { Span } from '../../../server/src/common/span';
import { compared, table } from './results';

const SAMPLE = `pr_check = "fail" # why
sql = { timing.judged = true }
[functions.alloc]
metrics = ["avg", 'p95']
ignore = [
  "a::\\"b", # 😀
]
[[functions.budgets]]
message = """two
lines"""
timing = { "p99.9" = { below = "5 ms" } }
`;
const PIECES = [
  ...'"\'[]{}=,.#\\\n\t 😀\0',
  '\r\n',
  '\r',
  '"""',
  '[[',
  '\\u12',
  '\uFEFF',
  '__proto__',
  'constructor',
  '',
];
const results = [compared([table('functions.alloc', ['a::b', 'a::c'])])];

const edit = fc.tuple(fc.nat(SAMPLE.length), fc.nat(6), fc.constantFrom(...PIECES));
const mutated = fc
  .array(edit, { minLength: 1, maxLength: 5 })
  .map((edits) => edits.reduce((text, [at, cut, piece]) => text.slice(0, at) + piece + text.slice(at + cut), SAMPLE));

const within = (inner: Span, outer: Span) =>
  outer.start <= inner.start && inner.start <= inner.end && inner.end <= outer.end;

function wellNested(items: readonly OutlineItem[], outer: Span): boolean {
  return items.every(
    (item) =>
      item.name.trim() && within(item, outer) && within(item.selection, item) && wellNested(item.children, item),
  );
}

function faultsAt(text: string, offset: number): Span[] {
  const whole = { start: 0, end: text.length };
  const holdsCursor = (span: Span) => within(span, whole) && within({ start: offset, end: offset }, span);
  const found = hover(text, offset, 'gate');
  return [
    ...(found && !holdsCursor(found) ? [found] : []),
    ...complete(text, offset, 'gate', results).items.filter(
      (item) => !holdsCursor(item) || /[\r\n]/.test(text.slice(item.start, item.end)),
    ),
  ];
}

test('at every position of a damaged file, each range is inside the text and where an editor expects it', () => {
  const property = fc.property(mutated, (text) => {
    const whole = { start: 0, end: text.length };
    expect(wellNested(outline(text), whole)).toBe(true);
    expect(folding(text).filter((fold) => !within(fold, whole))).toEqual([]);
    expect(Array.from({ length: text.length + 1 }, (_, offset) => faultsAt(text, offset)).flat()).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 100 });
});

test('a file that is typed from start to end', () => {
  for (let length = 0; length <= SAMPLE.length; length++) expect(faultsAt(SAMPLE.slice(0, length), length)).toEqual([]);
});

test.each(['[', '{a=', '"', 'a.', '\\', '[\n', '# \n', '1 '])('a file of the largest size, filled with %j', (piece) => {
  for (const start of ['', 'a = ', 'a = [']) {
    const text = start + piece.repeat(65_536 / piece.length);
    expect(faultsAt(text, text.length)).toEqual([]);
    expect(wellNested(outline(text), { start: 0, end: text.length })).toBe(true);
    expect(folding(text).every(({ end }) => end <= text.length)).toBe(true);
  }
});
