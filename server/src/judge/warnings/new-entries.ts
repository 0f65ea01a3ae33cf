import { groupBy } from '../../common/group-by';
import { findMetric } from '../../policy/catalogue';
import { rulesFor, type SectionRules } from '../../policy/model';
import { formatValue } from '../../policy/units';
import { type Comparison, isPartial, type PairedSection } from '../../results/comparison';
import { metricValue, unitIn } from '../../results/metric-value';
import type { Entry } from '../../results/model';
import { firstBase, isTruncated } from '../../results/pair';
import type { JudgedSection } from '../model';
import { notableRows } from '../section';
import { describeWorsening, FAR_WORSE, type Unflagged, type Worsening, worseningOf } from './worsening';

/** The removed entry that an added one probably continues. */
interface Predecessor {
  readonly entry: Entry;
  /** Its name or its count shows that it is the same work, so the section's threshold applies. */
  readonly evident: boolean;
}

/** An added entry has no baseline, so no rule sees it get worse, or dwarf all that was there before. */
export function unflaggedNewEntries(section: JudgedSection, comparison: Comparison): Unflagged[] {
  if (section.counts.added === 0) return [];
  const predecessors = predecessorsIn(section.paired);
  const whole = isPartial(comparison) ? 0 : baselineTotal(section.paired);
  const timed = timedInBaseline(section.paired, comparison);
  return notableRows(section)
    .filter(({ outcome }) => outcome === 'added')
    .flatMap(({ rules, pair: { head } }) => {
      if (!head) return [];
      if (timed.has(head.key)) return newlyAllocating(rules, head) ?? [];
      const predecessor = predecessors.get(head);
      return (predecessor && renamedAndWorse(section, head, predecessor)) ?? large(section, head, whole) ?? [];
    });
}

/** For a section of allocations, the benchmarks that are not new, whatever that section says. */
function timedInBaseline({ id }: PairedSection, { sections }: Comparison): Set<string> {
  const timing = id === 'benchmarks.alloc' ? sections.find((paired) => paired.id === 'benchmarks.timing') : undefined;
  return new Set(timing?.pairs.filter(firstBase).map(({ key }) => key));
}

/** Divan prints the same for a bench target that allocates nothing as for one that does not count allocations. */
function newlyAllocating({ spec, judged }: SectionRules, { key, metrics }: Entry): Unflagged | undefined {
  const { avg } = metrics;
  if (!avg || !judged.value) return undefined;
  const message = () =>
    `\`${key}\` allocates ${formatValue(avg, 'bytes')}, and the baseline shows no allocations for it. That is a regression, unless this change only began to count them.`;
  return { code: 'new-allocations', resource: spec.resource, key, factor: FAR_WORSE, message };
}

function renamedAndWorse(section: JudgedSection, head: Entry, { entry, evident }: Predecessor): Unflagged | undefined {
  const rules = rulesFor(section.rules, head.key);
  const isEnough = ({ factor, sure }: Worsening) => factor >= FAR_WORSE || (evident && sure && rules.judged.value);
  const judged = worseningOf(section, entry, head);
  // The policy may judge per call, and the calls may have multiplied.
  const inTotal = worseningOf(section, entry, head, ['total']);
  const worse = judged && isEnough(judged) ? judged : inTotal && inTotal.factor >= FAR_WORSE && inTotal;
  if (!worse) return undefined;
  const { id, resource } = rules.spec;
  const message = () =>
    `\`${head.key}\` looks like \`${entry.key}\` under a new name, and is worse in ${id}: ${describeWorsening(worse)}. Entries are judged by name, so check this one yourself, or rename it in a change of its own.`;
  return { code: 'renamed-and-worse', resource, key: head.key, factor: worse.factor, message };
}

function large({ rules, paired }: JudgedSection, head: Entry, whole: number): Unflagged | undefined {
  const metric = findMetric(rules.spec, 'total');
  const total = metricValue(head, 'total') ?? 0;
  const factor = 1 + total / whole;
  if (!metric || whole === 0 || factor < FAR_WORSE) return undefined;
  const { id, resource } = rules.spec;
  const shown = (value: number) => formatValue(value, unitIn(metric, paired.head, head));
  const message = () =>
    `\`${head.key}\` is new, so ${id} cannot judge it, but its total of ${shown(total)} is at least twice the whole baseline's ${shown(whole)}. Ignore it if that is intended.`;
  return { code: 'large-new-entry', resource, key: head.key, factor, message };
}

function baselineTotal({ bases }: PairedSection): number {
  const totals = bases.map((base) => base?.entries.reduce((sum, entry) => sum + (entry.metrics.total ?? 0), 0) ?? 0);
  return bases.some(isTruncated) ? 0 : Math.max(...totals);
}

// No policy plays a part, so a keystroke need not pair them again.
const known = new WeakMap<PairedSection, Map<Entry, Predecessor>>();

/** By the last part of the name, then by the number of calls, and last the one of each that may be left. */
function predecessorsIn(paired: PairedSection): Map<Entry, Predecessor> {
  const cached = known.get(paired);
  if (cached) return cached;
  const found = new Map<Entry, Predecessor>();
  known.set(paired, found);
  const unpaired = paired.pairs.filter((pair) => !pair.head || !firstBase(pair));
  const added = costliestFirst(unpaired.flatMap((pair) => pair.head ?? []));
  const removed = costliestFirst(unpaired.flatMap((pair) => firstBase(pair) ?? []));

  const pairBy = (traitOf: (entry: Entry) => unknown, evident: boolean) => {
    const olds = groupBy(removed, traitOf);
    for (const [trait, news] of groupBy(added, traitOf)) {
      const alike = olds.get(trait) ?? [];
      // Among several, pairing by rank shows no growth where there is none.
      for (const [rank, head] of news.entries()) {
        const entry = alike[rank];
        if (!entry) break;
        found.set(head, { entry, evident: evident && news.length === alike.length });
        added.delete(head);
        removed.delete(entry);
      }
    }
  };
  pairBy(({ key }) => key.split(/::|\.(?=\D)/).at(-1), true);
  pairBy(({ count }) => count, added.size === 1);
  if (added.size === 1 && removed.size === 1) pairBy(() => true, false);
  return found;
}

function costliestFirst(entries: readonly Entry[]): Set<Entry> {
  const cost = ({ metrics }: Entry) => metrics.avg ?? Object.values(metrics)[0] ?? 0;
  return new Set(entries.toSorted((a, b) => cost(b) - cost(a)));
}
