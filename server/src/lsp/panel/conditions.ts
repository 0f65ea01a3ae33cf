import type { ConditionRow } from '../../protocol/panel';
import type { Run } from '../../results/model';
import type { Benchmark } from '../../service/model';
import { ABSENT } from './rows';

interface Fact {
  readonly label: string;
  readonly read: (run: Run) => string | undefined;
  /** Sides that differ in it may not be comparable. */
  readonly shouldAgree?: true;
}

const FACTS: readonly Fact[] = [
  { label: 'Commit', read: commitLabel },
  {
    label: 'Machine',
    read: ({ conditions: { cpu, cores } }) => joined(cpu, cores === undefined ? undefined : `${cores} cores`),
    shouldAgree: true,
  },
  { label: 'System', read: ({ conditions }) => joined(conditions.os, conditions.architecture), shouldAgree: true },
  { label: 'Runtime', read: ({ conditions }) => conditions.runtime, shouldAgree: true },
  {
    label: 'Build',
    read: ({ conditions }) => joined(conditions.build, conditions.debugger ? 'debugger attached' : undefined),
    shouldAgree: true,
  },
  {
    label: 'Tool',
    read: ({ tool, conditions }) => `${tool} ${conditions.toolVersion ?? ''}`.trim(),
    shouldAgree: true,
  },
  { label: 'Samples', read: samplesOf },
];

/** Which files were judged, and what each side states about where it ran. What no side states is left out. */
export function conditionRows({ sides, judgement }: Pick<Benchmark, 'sides' | 'judgement'>): ConditionRow[] {
  const runs = [...judgement.comparison.baselines, judgement.comparison.head];

  const facts = FACTS.flatMap(({ label, read, shouldAgree = false }) => {
    const values = runs.map(read);
    const stated = new Set(values.filter(Boolean));
    if (stated.size === 0) return [];
    const shown = new Set(values).size === 1 ? values.slice(0, 1) : values;
    return [{ label, values: shown.map((value) => value || ABSENT), differs: shouldAgree && stated.size > 1 }];
  });
  // A comparison is one file for every side.
  return [
    { label: 'File', values: sides.length === runs.length ? sides : [sides.join(', ')], differs: false },
    ...facts,
  ];
}

export function commitLabel({ commit, uncommitted }: Run): string | undefined {
  const short = commit && (/^[0-9a-f]{8,}$/i.test(commit) ? commit.slice(0, 7) : commit);
  return short && uncommitted ? `${short} with changes` : short;
}

function joined(...parts: (string | undefined)[]): string {
  return parts.filter(Boolean).join(', ');
}

// A run outlives many edits of the policy, so its entries are gone through once.
const samples = new WeakMap<Run, string>();

function samplesOf(run: Run): string {
  let text = samples.get(run);
  if (text === undefined) {
    const counts = run.tables.flatMap(({ entries }) => entries.flatMap(({ count }) => count ?? []));
    const least = counts.reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    const most = counts.reduce((a, b) => Math.max(a, b), 0);
    text = counts.length === 0 ? '' : `${least === most ? least : `${least} to ${most}`} per entry`;
    samples.set(run, text);
  }
  return text;
}

/** The columns of a comparison: each baseline, then head. */
export function sideLabels(baselines: number): string[] {
  const bases = Array.from({ length: baselines }, (_, index) => (baselines === 1 ? 'Base' : `Base ${index + 1}`));
  return [...bases, 'Head'];
}
