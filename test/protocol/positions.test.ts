import { expect, test } from 'vitest';
import { Positions } from '../../server/src/lsp/positions';

/** What the span of `word` in the earlier text covers after an edit. */
function carried(earlier: string, word: string, now: string): string {
  const positions = new Positions(now);
  const at = earlier.indexOf(word);
  const { start, end } = positions.from(earlier)({ start: at, end: at + word.length });
  return now.slice(positions.offset(start), positions.offset(end));
}

test.each([
  ['an edit above it', '# note\r\na = 20\r\nb = 1', '20'],
  ['an edit below it', 'a = 20\r\nb = 1\r\nc', '20'],
  ['text typed right after it', 'a = 20x\r\nb = 1', '20'],
  ['an edit inside it', 'a = 250\r\nb = 1', '250'],
  ['its removal', 'a = \r\nb = 1', ''],
  ['the loss of the whole text', '', ''],
])('a span of the last valid text follows %s', (_, now, expected) => {
  expect(carried('a = 20\r\nb = 1', '20', now)).toBe(expected);
});
