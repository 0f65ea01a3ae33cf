import { groupBy } from '../common/group-by';
import { counted, shown } from '../common/wording';
import { matchingPairs } from '../judge/matching';
import type { JudgedRow } from '../judge/model';
import type { SectionSpec } from '../policy/catalogue';
import { isPartial } from '../results/comparison';
import { isTruncated } from '../results/pair';
import type { NamedJudgement, RowSubject } from './model';

export interface Reached {
  /** Named only where there are several. */
  readonly benchmark?: string;
  readonly section: SectionSpec;
  readonly row: JudgedRow;
  readonly isFinding: boolean;
}

/** The rows besides the subject that any of the patterns matches, in the given sections of every benchmark. */
export function reachOf(
  judgements: readonly NamedJudgement[],
  subject: RowSubject,
  sections: readonly SectionSpec[],
  patterns: readonly string[],
): Reached[] {
  return judgements.flatMap(({ name: benchmark, judgement }) =>
    judgement.sections.flatMap(({ rules, paired, rows }) => {
      if (!sections.includes(rules.spec)) return [];
      const indexes = patterns.flatMap((pattern) => matchingPairs(paired, pattern));
      const keys = new Set(indexes.map((index) => paired.pairs[index]?.key));
      if (benchmark === subject.benchmark && paired.id === subject.section) keys.delete(subject.pair.key);
      const matched = keys.size === 0 ? [] : rows.filter((row) => keys.has(row.pair.key));
      return matched.map((row) => {
        const isFinding = row.rules.judged.value && row.outcome === 'regression';
        return { benchmark: judgements.length > 1 ? benchmark : undefined, section: rules.spec, row, isFinding };
      });
    }),
  );
}

/** Such as "`a` and `b` in functions.alloc of `api`", for each section and benchmark. Regressions are named first. */
export function describeReach(reached: readonly Reached[]): string {
  const places = groupBy(
    reached.toSorted((a, b) => Number(b.isFinding) - Number(a.isFinding)),
    ({ benchmark, section }) =>
      benchmark === undefined ? section.id : `${section.id} of benchmark ${shown(benchmark)}`,
  );
  const parts = [...places].map(([place, rows]) => {
    const keys = rows.map(({ row }) => row.pair.key);
    const more = keys.length > 3 ? ` and ${keys.length - 3} more` : '';
    return `${keys.slice(0, 3).map(shown).join(', ')}${more} in ${place}`;
  });
  return [...parts.slice(0, 4), ...(parts.length > 4 ? [`more in ${counted(parts.length - 4, 'place')}`] : [])].join(
    '; ',
  );
}

/** Whether some benchmark's results leave entries out, so that a reach may be wider than it looks. */
export function mayReachMore(judgements: readonly NamedJudgement[]): boolean {
  return judgements.some(
    ({ judgement: { comparison } }) => isPartial(comparison) || comparison.head.tables.some(isTruncated),
  );
}

export const STAR_IN_NAME = 'The `*` in this name is a wildcard in a pattern, so other names may match too.';
