import { cellOf } from '../judge/cells';
import { judge } from '../judge/judge';
import type { JudgedSection } from '../judge/model';
import type { Unit } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import { COMPARED, type Outcome } from '../results/comparison';
import type { Run } from '../results/model';
import { pairRuns } from '../results/pair';

export interface Drifted {
  readonly section: string;
  readonly key: string;
  readonly metric: string;
  readonly unit: Unit;
  readonly first: number;
  readonly value: number;
  /** Percent since the first version. */
  readonly change: number;
  /** Percent since the version before. */
  readonly step?: number;
  readonly outcome: Outcome;
  readonly judged: boolean;
}

export interface Drift {
  /** Some entry of a judged section was compared with the first version, so it could have regressed. */
  readonly judged: boolean;
  /** What a change straight from the first version to this one would have been charged with. */
  readonly regressions: number;
  /** Regressions first, then the largest changes. */
  readonly changes: readonly Drifted[];
  /** Entries of the version before that this one lacks. */
  readonly gone: readonly string[];
  /** What could not be compared with the first version. */
  readonly notes: readonly string[];
}

/** Each version of a baseline with its drift from the first. Budgets are left out, since they need no baseline. */
export function withDrift<Version extends { readonly run: Run }>(
  versions: readonly Version[],
  policy: Policy,
): [Version, Drift][] {
  let first: Run | undefined;
  return versions.map((version, index) => {
    const { run } = version;
    const previous = versions[index - 1]?.run;
    const drift =
      first && previous
        ? driftOf(run, first, previous, policy)
        : { judged: false, regressions: 0, changes: [], gone: [], notes: [] };
    first = first ? withNewEntries(first, run) : run;
    return [version, drift];
  });
}

function driftOf(run: Run, first: Run, previous: Run, policy: Policy): Drift {
  const rules = { ...policy, budgets: [], onAdded: { value: 'list' }, onMissing: { value: 'list' } } as const;
  const { sections, verdict, incomplete, problems } = judge(pairRuns(run, [first]), rules);
  const steps = pairRuns(run, [previous]);
  const changes = sections.flatMap((section) => {
    const stepped = steps.sections.find(({ id }) => id === section.paired.id);
    const pairs = new Map(stepped?.pairs.map((pair) => [pair.key, pair]));
    return changesIn(section).map((drifted) => {
      const pair = pairs.get(drifted.key);
      return { ...drifted, step: stepped && pair && cellOf(stepped, pair, drifted.metric)?.change };
    });
  });
  const rank = ({ judged, outcome }: Drifted) => (judged ? (outcome === 'regression' ? 0 : 1) : 2);
  changes.sort((a, b) => rank(a) - rank(b) || Math.abs(b.change) - Math.abs(a.change));
  const notes = [...new Set([...incomplete, ...problems.map(({ message }) => message)])];
  if (notes.length === 0 && !sections.some((section) => section.rules.judged.value)) {
    notes.push(`The ${policy.dialect} judges no section of these results, so no drift can count.`);
  }
  const gone = steps.sections.flatMap(({ pairs }) => pairs.filter(({ head }) => !head).map(({ key }) => key));
  const judged = sections.some(
    ({ rules, counts }) => rules.judged.value && COMPARED.some((outcome) => counts[outcome] > 0),
  );
  return { judged, regressions: verdict.regressions, changes, gone: [...new Set(gone)], notes };
}

/** A suite grows, and each entry drifts from the first version that has it. */
function withNewEntries(first: Run, later: Run): Run {
  const { sections } = pairRuns(later, [first]);
  const tables = sections.flatMap(({ head, bases: [base], pairs, mismatch }) => {
    if (!head || !base || mismatch) return base ?? head ?? [];
    return { ...base, entries: pairs.flatMap((pair) => pair.bases[0] ?? pair.head ?? []) };
  });
  return { ...first, tables };
}

function changesIn({ paired, rows }: JudgedSection): Drifted[] {
  return rows.flatMap(({ pair, outcome, metric, rules }) => {
    const cell = metric !== undefined && COMPARED.includes(outcome) ? cellOf(paired, pair, metric) : undefined;
    if (!cell?.change || cell.base === undefined || cell.head === undefined) return [];
    const { unit, change, base: first, head: value } = cell;
    return {
      section: paired.id,
      key: pair.key,
      metric: cell.metric,
      unit,
      first,
      value,
      change,
      outcome,
      judged: rules.judged.value,
    };
  });
}
