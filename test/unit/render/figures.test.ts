import { expect, test } from 'vitest';
import { formatApart, formatChange } from '../../../server/src/policy/units';

test.each([
  [1024, 2048, 'bytes', ['1.0 KB', '2.0 KB']],
  [1024, 1025, 'bytes', ['1024 B', '1025 B']],
  [99.4481065157, 99.4512, 'rate', ['99.448/s', '99.451/s']],
  [9_090_909.0909, 1500, 'rate', ['9090909/s', '1500/s']],
] as const)('%d and %d are told apart', (first, second, unit, texts) => {
  expect(formatApart(first, second, unit)).toEqual(texts);
});

test('a change that is not zero never reads as zero', () => {
  expect([0, 0.00012, -3.456, 83.71].map(formatChange)).toEqual(['0%', '+0.00012%', '-3.46%', '+83.7%']);
});
