import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeySearch } from '../../../server/src/judge/key-search';
import { matches } from '../../../server/src/policy/pattern';

const text = fc.string({ unit: fc.constantFrom('a', 'b', '*', '\n', '😀'), maxLength: 5 });

test('finds exactly the keys that the pattern matches one by one', () => {
  const property = fc.property(fc.array(text), text, (keys, pattern) => {
    const expected = keys.flatMap((key, index) => (matches(pattern, key) ? [index] : []));
    expect(new KeySearch(keys).indexesOf(pattern)).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
