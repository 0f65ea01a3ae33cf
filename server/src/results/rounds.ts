import type { Notice } from '../common/notice';
import { findMetric, findSection } from '../policy/catalogue';
import type { Entry, Round, Rounds, Run, Table } from './model';
import { condensed } from './percentiles';

/**
 * Makes one run of all the rounds of a side. Each value is that of its median round, so budgets, baselines and whatever
 * else knows nothing of rounds see a typical measurement. Each entry also keeps what it measured in every round.
 */
export function combineRounds(runs: readonly Run[], rounds: Rounds): Run {
  const latest = runs.at(-1);
  if (!latest) throw new Error('A side needs a round.');
  const sections = new Set(runs.flatMap(({ tables }) => tables.map(({ section }) => section)));
  const tablesOf = (id: string) => runs.map(({ tables }) => tables.find(({ section }) => section === id));
  return {
    ...latest,
    rounds,
    tables: [...sections].flatMap((id) => combineTables(tablesOf(id)) ?? []),
    notices: firstNotices(runs),
  };
}

/** The rounds that two sides share, if one measurement took turns between them. Rounds of other days do not pair. */
export function sharedRounds(head: Run, baselines: readonly Run[]): Rounds | undefined {
  const base = baselines.length === 1 ? baselines[0]?.rounds : undefined;
  return base && base.id === head.rounds?.id && base.side !== head.rounds.side ? head.rounds : undefined;
}

/** The median round alone. */
export function withoutRounds({ rounds: _, ...run }: Run): Run {
  const plain = ({ rounds: _, ...entry }: Entry) => entry;
  return { ...run, tables: run.tables.map((table) => ({ ...table, entries: table.entries.map(plain) })) };
}

function combineTables(tables: readonly (Table | undefined)[]): Table | undefined {
  const byKey = tables.map((table) => new Map(table?.entries.map((entry) => [entry.key, entry])));
  const keys = new Set(byKey.flatMap((entries) => [...entries.keys()]));
  const latest = tables.findLast((table) => table !== undefined);
  const entriesOf = (key: string) => byKey.map((entries) => entries.get(key));
  return latest && { ...latest, entries: [...keys].flatMap((key) => combineEntries(latest, entriesOf(key)) ?? []) };
}

function combineEntries(table: Table, entries: readonly (Entry | undefined)[]): Entry | undefined {
  const present = entries.filter((entry) => entry !== undefined);
  const names = new Set(present.flatMap(({ metrics }) => Object.keys(metrics)));
  const medians = [...names].map((name) => [name, medianRound(table, present, name)] as const);
  const typical = medians[0]?.[1] ?? present[0];
  const fromMedians = <T>(field: (entry: Entry) => Readonly<Record<string, T>> | undefined): Record<string, T> =>
    Object.fromEntries(
      medians.flatMap(([name, entry]) => {
        const value = entry && field(entry)?.[name];
        return value === undefined ? [] : [[name, value]];
      }),
    );
  const unreadable = [...new Set(present.flatMap((entry) => entry.unreadable ?? []))];
  return (
    typical && {
      ...typical,
      metrics: fromMedians(({ metrics }) => metrics),
      bounds: typical.bounds && fromMedians(({ bounds }) => bounds),
      rounding: fromMedians(({ rounding }) => rounding),
      unreadable: unreadable.length > 0 ? unreadable : undefined,
      rounds: entries.map(roundOf),
    }
  );
}

/** Of two middle rounds it is the one that the catalogue calls worse. */
function medianRound({ section }: Table, entries: readonly Entry[], metric: string): Entry | undefined {
  const spec = findSection(section);
  const sign = spec && findMetric(spec, metric)?.worse === 'down' ? -1 : 1;
  const badness = ({ metrics }: Entry) => sign * (metrics[metric] ?? 0);
  const measured = entries.filter(({ metrics }) => metric in metrics).sort((a, b) => badness(a) - badness(b));
  return measured[Math.floor(measured.length / 2)];
}

function roundOf(entry: Entry | undefined): Round {
  const distributions = Object.entries(entry?.distributions ?? {}).map(([name, all]) => [name, condensed(all)]);
  return { metrics: entry?.metrics ?? {}, distributions: entry?.distributions && Object.fromEntries(distributions) };
}

/** Every round says the same, perhaps with other figures, so each thing is told as the first round told it. */
function firstNotices(runs: readonly Run[]): Notice[] {
  const kindOf = ({ severity, code, subject }: Notice) => `${severity} ${code} ${subject}`;
  const told = new Set<string>();
  return runs.flatMap(({ notices }) => {
    const untold = notices.filter((notice) => !told.has(kindOf(notice)));
    for (const notice of untold) told.add(kindOf(notice));
    return untold;
  });
}
