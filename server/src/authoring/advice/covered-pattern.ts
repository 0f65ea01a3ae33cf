import { shown } from '../../common/wording';
import { compilePattern } from '../../policy/pattern';
import { patternsOf } from '../evidence';
import { removePattern } from './remove-pattern';
import type { AdviceRule, Hint } from './rule';

export const coveredPattern: AdviceRule = {
  code: 'covered-pattern',
  description: "Another pattern in the same list, or in the resource's list, matches all that this one could.",
  check(policy) {
    // Matching a pattern's own text decides it, because only a `*` can match a `*`.
    const patterns = patternsOf(policy)
      .filter(({ key }) => key === 'ignore' || key === 'higher_is_better')
      .map((pattern) => ({ pattern, covers: compilePattern(pattern.value) }));
    return patterns.flatMap(({ pattern, covers }, index): Hint[] => {
      const wider = patterns.find(({ pattern: other, covers: otherCovers }, otherIndex) => {
        const sameList = other.section === pattern.section;
        const reaches =
          other.key === pattern.key && other.resource === pattern.resource && (sameList || !other.section);
        // Of two that cover each other, the first is needed.
        return reaches && otherCovers(pattern.value) && (!sameList || otherIndex < index || !covers(other.value));
      })?.pattern;
      if (!wider) return [];
      const message = `${shown(pattern.value)} is already covered by ${shown(wider.value)} on line ${wider.span.line}`;
      return [{ span: pattern.span, message, fixes: (file) => removePattern(file, pattern) }];
    });
  },
};
