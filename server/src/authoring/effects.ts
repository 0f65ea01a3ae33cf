import type { Policy } from '../policy/model';
import { limitEffects } from './effects/limits';
import { patternEffects } from './effects/patterns';
import { sectionEffects } from './effects/sections';
import type { Effect, NamedJudgement } from './model';

/** What each section, pattern and limit does to the benchmarks that were judged by this policy, in the text's order. */
export function effectsOf(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return [
    ...sectionEffects(policy, benchmarks),
    ...patternEffects(policy, benchmarks),
    ...limitEffects(benchmarks),
  ].sort((first, second) => first.span.start - second.span.start);
}
