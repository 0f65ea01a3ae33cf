import { counted } from '../../common/wording';
import type { Policy } from '../../policy/model';
import type { Comparison } from '../../results/comparison';
import { listsEverything, matchCount, patternsOf, sectionsIn, type WrittenPattern } from '../evidence';
import type { Effect, NamedJudgement } from '../model';

export function patternEffects(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return patternsOf(policy).flatMap((pattern): Effect[] => {
    const counts = benchmarks
      .filter(({ judgement }) => sectionsIn(judgement.comparison, pattern).length > 0)
      .map(({ name, judgement }) => (benchmarks.length > 1 ? `${name}: ` : '') + count(judgement.comparison, pattern));
    return counts.length > 0 ? [{ kind: 'pattern', span: pattern.span, text: counts.join('; ') }] : [];
  });
}

function count(comparison: Comparison, pattern: WrittenPattern): string {
  const matched = matchCount(comparison, pattern);
  const whole = listsEverything(comparison, pattern);
  if (matched === 0) return whole ? 'matches nothing' : 'matches none of the listed entries';
  // Without a wildcard, a pattern has no second match to find.
  const open = !whole && pattern.value.includes('*');
  return `matches ${open ? 'at least ' : ''}${counted(matched, 'entry')}`;
}
