import { groupBy } from '../../common/group-by';
import type { Comparison, Pair, PairedSection } from '../../results/comparison';
import { type Scope, sectionsIn } from '../evidence';

export interface Measurement {
  readonly paired: PairedSection;
  readonly pair: Pair;
}

/** A pattern worth offering: an entry's key, or what several keys begin with and then `*`. */
export interface Offer {
  readonly pattern: string;
  readonly lowerCase: string;
  /** How many entries it stands for. */
  entries: number;
  /** The sections that measured the first of them. */
  readonly measurements: readonly Measurement[];
}

export interface KnownEntries {
  /** In the results' order, which puts the largest first. */
  readonly entries: readonly Offer[];
  /** The one with most entries first. */
  readonly modules: readonly Offer[];
  /** More entries may fit, so a module may have more than it says. */
  readonly isCut?: boolean;
}

const PART_SEPARATOR = ' | ';
const MODULE_END = /::|[./]/g;
const MODULE_MARKS = [...':./'].map((mark) => mark.charCodeAt(0));
const MODULE_DEPTH = 8;
const MOST_INDEXED = 3000;
const indexes = new WeakMap<Comparison, Map<string, KnownEntries>>();

/**
 * Small results are indexed whole, once. Indexing large ones would hold up typing, so of those only the first entries
 * that `mayFit` accepts are, on each call. It is given a key in lower case.
 */
export function knownEntries(comparison: Comparison, scope: Scope, mayFit: (key: string) => boolean): KnownEntries {
  const sections = sectionsIn(comparison, scope);
  if (sections.some(({ pairs }) => pairs.length > MOST_INDEXED)) {
    const narrowed = sections.map((paired) => ({ ...paired, pairs: firstFitting(paired.pairs, mayFit) }));
    return { ...index(narrowed, scope), isCut: narrowed.some(({ pairs }) => pairs.length === MOST_INDEXED) };
  }
  const byScope = indexes.get(comparison) ?? new Map<string, KnownEntries>();
  indexes.set(comparison, byScope);
  const id = scope.section?.id ?? scope.resource.name;
  const known = byScope.get(id) ?? index(sections, scope);
  byScope.set(id, known);
  return known;
}

function firstFitting(pairs: readonly Pair[], mayFit: (key: string) => boolean): Pair[] {
  const fitting: Pair[] = [];
  for (const pair of pairs) if (mayFit(pair.key.toLowerCase()) && fitting.push(pair) === MOST_INDEXED) break;
  return fitting;
}

function index(sections: readonly PairedSection[], scope: Scope): KnownEntries {
  const entries: Offer[] = [];
  const earlier = new Map<string, Measurement[]>();
  for (const paired of sections) {
    // Keys are unique within a section, so only those that a later section may repeat are remembered.
    const isLast = paired === sections.at(-1);
    for (const pair of paired.pairs) {
      const measurement = { paired, pair };
      const known = earlier.get(pair.key);
      const measurements = known ?? [measurement];
      if (known) known.push(measurement);
      else entries.push(offer(pair.key, 1, measurements));
      if (!isLast) earlier.set(pair.key, measurements);
    }
  }
  return scope.resource.composite
    ? { entries: byFirstPart(entries), modules: [] }
    : { entries, modules: modulesOf(entries) };
}

function offer(pattern: string, entries: number, measurements: readonly Measurement[]): Offer {
  return { pattern, lowerCase: pattern.toLowerCase(), entries, measurements };
}

/** A composite key is offered by its first part. Whole keys follow only where they tell several entries apart. */
function byFirstPart(entries: readonly Offer[]): Offer[] {
  const groups = groupBy(
    entries,
    ({ pattern }) => pattern.split(PART_SEPARATOR).slice(0, -2).join(PART_SEPARATOR) || pattern,
  );
  const sorted = [...groups.keys()].sort();
  // A bare `*` after these would also take in a longer query.
  const extended = new Set(sorted.filter((first, position) => sorted[position + 1]?.startsWith(first)));
  return [...groups].flatMap(([first, group]) => {
    const pattern = extended.has(first) ? `${first}${PART_SEPARATOR}*` : `${first}*`;
    return [offer(pattern, group.length, group[0]?.measurements ?? []), ...(group.length > 1 ? group : [])];
  });
}

function modulesOf(entries: readonly Offer[]): Offer[] {
  const byPrefix = new Map<string, Offer>();
  for (const { pattern, measurements, entries: count } of innermostModules(entries)) {
    MODULE_END.lastIndex = 0;
    for (let depth = 0; depth < MODULE_DEPTH && MODULE_END.test(pattern); depth++) {
      const prefix = pattern.slice(0, MODULE_END.lastIndex);
      const module = byPrefix.get(prefix);
      if (module) module.entries += count;
      else byPrefix.set(prefix, offer(`${prefix}*`, count, measurements));
    }
  }
  return [...byPrefix.values()].sort((first, second) => second.entries - first.entries);
}

/** Many entries share a module, so grouping them first leaves far fewer keys to take apart. */
function innermostModules(entries: readonly Offer[]): Iterable<Offer> {
  const byModule = new Map<string, Offer>();
  for (const { pattern, measurements } of entries) {
    let end = pattern.length;
    while (end > 0 && !MODULE_MARKS.includes(pattern.charCodeAt(end - 1))) end--;
    const path = pattern.slice(0, end);
    const module = byModule.get(path);
    if (module) module.entries++;
    else byModule.set(path, offer(path, 1, measurements));
  }
  return byModule.values();
}
