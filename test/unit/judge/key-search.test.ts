import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KeySearch } from '../../../server/src/judge/matching';
import { matches } from '../../../server/src/policy/pattern';

const text = fc.string({ unit: fc.constantFrom(...'aab😀:*\n.|(\\'), maxLength: 5 });

test('the search finds exactly the keys that each pattern matches', () => {
  fc.assert(
    fc.property(fc.array(text), fc.array(text), (keys, patterns) => {
      const expected = patterns.map((pattern) => keys.flatMap((key, index) => (matches(pattern, key) ? [index] : [])));
      expect(new KeySearch(keys).indexesOf(patterns)).toEqual(expected);
    }),
    { seed: 7, numRuns: 5000 },
  );
});
