import { groupBy } from '../common/group-by';
import { type Notice, problem } from '../common/notice';
import { RESULT_SECTIONS, type SectionSpec } from '../policy/catalogue';
import type { Comparison, Pair, PairedSection } from './comparison';
import type { Entry, Run, Table } from './model';
import { sharedRounds } from './rounds';

/** Sets head beside its baselines, entry by entry. They pair by key, or else by identity. Renamed code is not detected. */
export function pairRuns(head: Run, baselines: readonly Run[], notices: readonly Notice[] = []): Comparison {
  const sections = RESULT_SECTIONS.flatMap((spec) => pairSection(spec, head, baselines) ?? []);
  const foreign = baselines
    .filter((base) => base.tool !== head.tool)
    .map((base) =>
      problem('different-tools', `The baseline comes from ${base.tool}, and head from ${head.tool}.`, {
        subject: 'baseline',
      }),
    );
  return { kind: 'comparison', head, baselines, sections, notices: [...notices, ...foreign] };
}

export function isTruncated(table: Table | undefined): boolean {
  return table?.coverage !== undefined && table.coverage.included < table.coverage.total;
}

/** The baseline whose values are shown: the first that has the entry. */
export function firstBase(pair: Pair): Entry | undefined {
  return pair.bases[0] ?? pair.bases.find((base) => base !== undefined);
}

/** The entry as it was last measured. */
export function latestEntry(pair: Pair): Entry | undefined {
  return pair.head ?? firstBase(pair);
}

/** Whether one of the baselines has head's entries, each with head's values. */
export function hasSameValues({ sections }: Comparison, side: number): boolean {
  const isSame = (head: Entry | undefined, base: Entry | undefined) => {
    if (!head || !base) return head === base;
    for (const name in head.metrics) if (head.metrics[name] !== base.metrics[name]) return false;
    return true;
  };
  return sections.every(({ pairs }) => pairs.every(({ head, bases }) => isSame(head, bases[side])));
}

function pairSection(spec: SectionSpec, headRun: Run, baselines: readonly Run[]): PairedSection | undefined {
  const tableOf = (run: Run) => run.tables.find((table) => table.section === spec.id);
  const head = tableOf(headRun);
  const bases = baselines.map(tableOf);
  if (!head && bases.every((base) => !base)) return undefined;

  const pairs = new Map<string, { key: string; head: Entry | undefined; bases: (Entry | undefined)[] }>();
  const noBases = bases.map<Entry | undefined>(() => undefined);
  const add = (key: string, entry?: Entry) => {
    const pair = { key, head: entry, bases: noBases.slice() };
    pairs.set(key, pair);
    return pair;
  };
  // `for…of` would allocate an object for each entry until V8 has optimised the loop, which is slow on a long table.
  head?.entries.forEach((entry) => {
    add(entry.key, entry);
  });
  bases.forEach((base, side) => {
    const unpaired: Entry[] = [];
    base?.entries.forEach((entry) => {
      const pair = pairs.get(entry.key);
      if (pair) pair.bases[side] = entry;
      else unpaired.push(entry);
    });
    const open = unpaired.length > 0 ? [...pairs.values()].filter((pair) => !pair.bases[side]) : [];
    const partners = partnersOf(unpaired, open);
    for (const entry of unpaired) (partners.get(entry) ?? add(entry.key)).bases[side] = entry;
  });

  const mismatch = baselines.some((base) => base.tool !== headRun.tool)
    ? 'the sides come from different tools'
    : bases.map((base) => head && base && mismatchOf(base, head)).find(Boolean);

  const baselinesDiffer =
    bases.length > 1 && Boolean(mismatch) && bases.some((base) => head && base && !mismatchOf(base, head));
  const rounds = sharedRounds(headRun, baselines);
  return { id: spec.id, baselinesDiffer, head, bases, pairs: [...pairs.values()], mismatch, rounds };
}

/** A case's key changes when it gains or loses a neighbour. An identity counts only if no other on either side has it. */
function partnersOf<P extends Pair>(entries: readonly Entry[], open: readonly P[]): Map<Entry, P> {
  const byIdentity = <T>(items: readonly T[], entryOf: (item: T) => Entry | undefined) => {
    const claims = items.flatMap((item) => identitiesOf(entryOf(item)).map((identity) => ({ identity, item })));
    return groupBy(claims, ({ identity }) => identity);
  };
  const [ours, theirs] = [byIdentity(entries, (entry) => entry), byIdentity(open, latestEntry)];
  const partners = new Map<Entry, P>();
  const taken = new Set<P>();
  for (const entry of entries) {
    const shared = identitiesOf(entry).find((each) => ours.get(each)?.length === 1 && theirs.get(each)?.length === 1);
    const partner = shared === undefined ? undefined : theirs.get(shared)?.[0].item;
    if (!partner || taken.has(partner)) continue;
    partners.set(entry, partner);
    taken.add(partner);
  }
  return partners;
}

function identitiesOf(entry: Entry | undefined): readonly string[] {
  return entry ? (entry.identities ?? [entry.key]) : [];
}

function mismatchOf(base: Table, head: Table): string | undefined {
  if (base.mode !== head.mode) return `profiling modes differ (${base.mode} in the baseline, ${head.mode} in head)`;
  const [before, after] = [base, head].map((table) => table.percentiles?.toSorted((a, b) => a - b).join(', '));
  if (before !== undefined && after !== undefined && before !== after) {
    return `percentile sets differ (${before || 'none'} in the baseline, ${after || 'none'} in head)`;
  }
  const differences = Object.entries(head.environment ?? {}).flatMap(([name, value]) => {
    const other = base.environment?.[name] ?? value;
    // Instruction counts mean nothing across tools, so two unnamed tools are not known to be the same.
    const same = other === value && !(name === 'tool' && value === '');
    return same ? [] : [`${name}: ${other || 'unknown'} in the baseline, ${value || 'unknown'} in head`];
  });
  return differences.length > 0 ? `environment mismatch (${differences.join('; ')})` : undefined;
}
