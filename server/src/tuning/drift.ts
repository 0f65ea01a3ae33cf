import { cellOf } from '../judge/cells';
import { judge } from '../judge/judge';
import type { JudgedSection } from '../judge/model';
import { pairRuns } from '../judge/pair';
import type { Unit } from '../policy/catalogue';
import type { Policy } from '../policy/model';
import type { Outcome } from '../results/comparison';
import type { Run } from '../results/model';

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
  /** What a change straight from the first version to this one would have been charged with. */
  readonly regressions: number;
  /** Regressions first, then the largest changes. */
  readonly changes: readonly Drifted[];
  /** What could not be compared with the first version. */
  readonly notes: readonly string[];
}

const COMPARED: readonly Outcome[] = ['regression', 'inconclusive', 'improvement', 'unchanged'];

/** Judges one version of a baseline against the first. Budgets are left out, since they need no baseline. */
export function driftOf(run: Run, first: Run, previous: Run, policy: Policy): Drift {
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
  return { regressions: verdict.regressions, changes, notes };
}

function changesIn({ rules, paired, rows }: JudgedSection): Drifted[] {
  return rows.flatMap(({ pair, outcome, metric }) => {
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
