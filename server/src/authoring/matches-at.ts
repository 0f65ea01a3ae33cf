import type { Policy, Span } from '../policy/model';
import { latestEntry } from '../results/pair';
import { pairsMatching, patternsOf } from './evidence';
import type { MatchedEntry, NamedJudgement } from './model';
import { touches } from './syntax/tree';

/** The entries that the pattern at an offset matches, in every benchmark. */
export function matchesAt(
  policy: Policy,
  offset: number,
  benchmarks: readonly NamedJudgement[],
): { span: Span; entries: MatchedEntry[] } | undefined {
  const pattern = patternsOf(policy).find(({ span }) => touches(span, offset));
  if (!pattern) return undefined;
  const entries = benchmarks.flatMap(({ name, judgement }) =>
    pairsMatching(judgement.comparison, pattern).flatMap((pair) => {
      const entry = latestEntry(pair);
      return entry ? [{ benchmark: name, resource: pattern.resource.name, entry }] : [];
    }),
  );
  return { span: pattern.span, entries };
}
