import { matchingPairs } from '../judge/matching';
import type { ResourceSpec, SectionSpec } from '../policy/catalogue';
import type { Policy, Setting, Span } from '../policy/model';
import { touches } from '../policy/tolerant/tree';
import { type Comparison, isPartial, type Pair, type PairedSection } from '../results/comparison';
import { isTruncated, latestEntry } from '../results/pair';
import { measures } from '../tools/registry';
import type { MatchedEntry, NamedJudgement } from './model';

/** The entries that a key reaches: those of one section, or of every section of a resource. */
export interface Scope {
  readonly resource: ResourceSpec;
  readonly section?: SectionSpec;
}

export interface WrittenPattern extends Scope {
  readonly key: 'ignore' | 'names' | 'higher_is_better' | 'lower_is_better' | 'match' | 'relative_to';
  readonly value: string;
  readonly span: Span;
  /** The position of the override that it is written in. */
  readonly override?: number;
}

/** Every pattern and thread name of a policy, in the order of the text. */
export function patternsOf({ resources, sections, budgets }: Policy): WrittenPattern[] {
  const written = (
    key: WrittenPattern['key'],
    settings: readonly (Setting<string> | undefined)[],
    scope: Scope & { override?: number },
  ) =>
    settings.flatMap((setting) => (setting?.span ? [{ key, value: setting.value, span: setting.span, ...scope }] : []));
  return [
    ...resources.flatMap(({ spec: resource, ignore, names, higherIsBetter, lowerIsBetter }) => [
      ...written('ignore', ignore, { resource }),
      ...written('names', names, { resource }),
      ...written('higher_is_better', higherIsBetter, { resource }),
      ...written('lower_is_better', lowerIsBetter, { resource }),
    ]),
    ...sections.flatMap(({ spec, resource, ignore }) =>
      written('ignore', ignore, { resource: resource.spec, section: spec }),
    ),
    ...sections.flatMap(({ spec, resource, overrides = [] }) =>
      overrides.flatMap(({ index: override, match, settings }) => [
        // Every section of a resource lists the same overrides.
        ...(sections.find((first) => first.resource === resource)?.spec === spec
          ? written('match', [match], { resource: resource.spec, override })
          : []),
        ...written('ignore', settings.ignore ?? [], { resource: resource.spec, section: spec, override }),
      ]),
    ),
    ...budgets.flatMap(({ resource, match, relativeTo }) => [
      ...written('match', [match], { resource: resource.spec }),
      ...written('relative_to', [relativeTo], { resource: resource.spec }),
    ]),
  ].sort((first, second) => first.span.start - second.span.start);
}

export function sectionsIn(comparison: Comparison, { resource, section }: Scope): PairedSection[] {
  const specs = section ? [section] : resource.sections;
  return comparison.sections.filter((paired) => specs.some((spec) => spec.id === paired.id));
}

/** Whether an entry that the results do not list can be taken not to exist. */
export function listsEverything(comparison: Comparison, scope: Scope): boolean {
  const sections = sectionsIn(comparison, scope);
  if (!comparison.recorded) return sections.every(isWhole);
  // A recorded comparison leaves out the sections that its own policy did not compare.
  const applies = (scope.section ? [scope.section] : scope.resource.sections).some((section) =>
    measures(comparison.head, section),
  );
  return !applies || (!isPartial(comparison) && sections.length > 0 && sections.every(isWhole));
}

function isWhole({ head, bases }: PairedSection): boolean {
  return ![head, ...bases].some(isTruncated);
}

/** One pair for each key that a pattern matches. Budgets read head alone, and a thread name has no wildcard. */
function pairsMatching(comparison: Comparison, pattern: WrittenPattern, most: number): Pair[] {
  const byKey = new Map<string, Pair>();
  for (const pair of eachMatch(comparison, pattern)) {
    if (!byKey.has(pair.key) && byKey.set(pair.key, pair).size === most) break;
  }
  return [...byKey.values()];
}

export function matchesAny(comparison: Comparison, pattern: WrittenPattern): boolean {
  return !eachMatch(comparison, pattern).next().done;
}

function* eachMatch(comparison: Comparison, pattern: WrittenPattern): Generator<Pair> {
  const headOnly = pattern.key === 'match' || pattern.key === 'relative_to';
  for (const paired of sectionsIn(comparison, pattern)) {
    for (const index of matchingPairs(paired, pattern.value)) {
      const pair = paired.pairs[index];
      if (!pair || (headOnly && !pair.head) || (pattern.key === 'names' && pair.key !== pattern.value)) continue;
      yield pair;
    }
  }
}

/** Counting further would hold up typing. */
export const MOST_COUNTED = 20_000;
const REMEMBERED_COUNTS = 2048;
const counts = new WeakMap<Comparison, Map<string, number>>();

/** Remembered, since every keystroke asks again about the patterns that it did not change. */
export function matchCount(comparison: Comparison, pattern: WrittenPattern): number {
  const known = counts.get(comparison) ?? new Map<string, number>();
  counts.set(comparison, known);
  if (known.size >= REMEMBERED_COUNTS) known.clear();
  const id = `${pattern.section?.id ?? pattern.resource.name} ${pattern.key} ${pattern.value}`;
  const count = known.get(id) ?? pairsMatching(comparison, pattern, MOST_COUNTED).length;
  known.set(id, count);
  return count;
}

/** The entries that the pattern at an offset matches, in every benchmark. */
export function matchesAt(
  policy: Policy,
  offset: number,
  benchmarks: readonly NamedJudgement[],
): { span: Span; entries: MatchedEntry[] } | undefined {
  const pattern = patternsOf(policy).find(({ span }) => touches(span, offset));
  if (!pattern) return undefined;
  const entries = benchmarks.flatMap(({ name, judgement }) =>
    pairsMatching(judgement.comparison, pattern, MOST_COUNTED).flatMap((pair) => {
      const entry = latestEntry(pair);
      return entry ? [{ benchmark: name, resource: pattern.resource.name, entry }] : [];
    }),
  );
  return { span: pattern.span, entries };
}
