import { expect, test } from 'vitest';
import { isUnmoved } from '../../../server/src/source/rust/names';

const reported = { file: 'src/cart.rs', line: 2, column: 8 };

test.each([
  ['where it was', '#[measure]\npub fn total() {}\n', true],
  ['where it was, with CRLF', '#[measure]\r\npub fn total() {}\r\n', true],
  ['a line lower', '\n#[measure]\npub fn total() {}\n', false],
  ['in another column', '#[measure]\nfn total() {}\n', false],
  ['renamed', '#[measure]\npub fn total_due() {}\n', false],
  ['beside a namesake', 'mod a {\npub fn total() {}\n}\nfn total() {}\n', false],
  ['in a file that is now shorter', '', false],
])('a function %s', (_, text, expected) => {
  expect(isUnmoved(text, 'shop::cart::total', reported)).toBe(expected);
});
