import { someOf } from '../common/wording';
import { cellOf } from '../judge/cells';
import { judge } from '../judge/judge';
import type { JudgedSection } from '../judge/model';
import type { Policy, SectionRules } from '../policy/model';
import { COMPARED } from '../results/comparison';
import type { Run } from '../results/model';
import { describeMachine } from '../results/model';
import { pairRuns } from '../results/pair';
import { measures } from '../tools/registry';

export interface NoisyEntry {
  readonly key: string;
  readonly metric: string;
  /** The largest change between any two runs, in percent. */
  readonly noise: number;
}

export interface SectionNoise {
  readonly section: string;
  readonly judged: boolean;
  readonly current: number;
  readonly noise: number;
  readonly suggested: number;
  readonly tooNoisy: boolean;
  /** How many entries would be judged. */
  readonly entries: number;
  /** Noisiest first. Those that never changed are left out. */
  readonly noisiest: readonly NoisyEntry[];
}

export interface Calibration {
  readonly runs: number;
  readonly sections: readonly SectionNoise[];
  readonly notes: readonly string[];
}

export const RUNS = { fewest: 3, most: 50 };
/** A threshold above this lets through changes that anyone would call a regression. */
export const WIDEST_USEFUL = 50;
const MARGIN = 1.5;
const ENTRIES_KEPT = 20;

/** Judges every run against every other with the thresholds at zero, so that the judge itself says what counts. */
export function calibrate(runs: readonly Run[], policy: Policy): Calibration {
  const applicable = policy.sections.filter(({ spec }) => runs.some(({ tool }) => measures(tool, spec)));
  const probe: Policy = { ...policy, budgets: [], sections: applicable.map(withNoThreshold) };
  const found = new Map(applicable.map(({ spec }) => [spec.id, new Map<string, NoisyEntry>()]));
  const notes = new Set(
    runs.flatMap(({ problems }, index) => problems.map(({ message }) => `In run ${index + 1}: ${message}`)),
  );
  const unsteady = new Set<string>();
  for (const [index, head] of runs.entries()) {
    for (const base of runs.toSpliced(index, 1)) {
      const { sections, comparison } = judge(pairRuns(head, [base]), probe);
      for (const { id, mismatch } of comparison.sections) {
        if (mismatch && probe.sections.some(({ spec }) => spec.id === id))
          notes.add(`Some runs could not be compared in ${id}; measure them alike.`);
      }
      for (const section of sections) {
        const entries = found.get(section.rules.spec.id);
        for (const { outcome, doubt, pair } of section.rows) {
          if (outcome === 'added' || doubt === 'invalid') unsteady.add(pair.key);
        }
        for (const entry of changesIn(section)) {
          if (entry.noise > (entries?.get(entry.key)?.noise ?? -1)) entries?.set(entry.key, entry);
        }
      }
    }
  }
  if (unsteady.size > 0) {
    notes.add(`Not every run measured ${someOf([...unsteady])} alike, so the noise may be understated.`);
  }
  const sections = applicable.flatMap((rules) => {
    const entries = [...(found.get(rules.spec.id)?.values() ?? [])];
    if (entries.length === 0) notes.add(`${rules.spec.id}: these runs hold no entry that it would judge.`);
    return entries.length > 0 ? [summarise(rules, entries)] : [];
  });
  return { runs: runs.length, sections, notes: [...differences(runs), ...notes] };
}

/** 1.5 times the noise, rounded up. The allowance keeps a noise of 10.000000000000009 from giving 16. */
export function thresholdFor(noise: number): number {
  return Math.max(1, Math.ceil(MARGIN * noise - 1e-9));
}

/** With no threshold, a change that does not cross is within `min_change`, and so could never be a finding. */
function changesIn(section: JudgedSection): NoisyEntry[] {
  return section.rows
    .filter(({ outcome }) => COMPARED.includes(outcome))
    .flatMap(({ pair }) =>
      section.metrics.flatMap((metric) => {
        const { change, crossed } = cellOf(section.paired, pair, metric, section) ?? {};
        return change === undefined ? [] : { key: pair.key, metric, noise: crossed ? Math.abs(change) : 0 };
      }),
    );
}

function withNoThreshold(rules: SectionRules): SectionRules {
  return { ...rules, minPercentChange: { value: 0 } };
}

function summarise(rules: SectionRules, entries: readonly NoisyEntry[]): SectionNoise {
  const noisy = entries.filter(({ noise }) => noise > 0).sort((a, b) => b.noise - a.noise);
  const noise = noisy[0]?.noise ?? 0;
  const suggested = thresholdFor(noise);
  return {
    section: rules.spec.id,
    judged: rules.judged.value,
    current: rules.minPercentChange.value,
    noise,
    suggested,
    tooNoisy: suggested > WIDEST_USEFUL,
    entries: entries.length,
    noisiest: noisy.slice(0, ENTRIES_KEPT),
  };
}

function differences(runs: readonly Run[]): string[] {
  const stated = {
    commits: runs.map(({ commit }) => commit?.slice(0, 7)),
    machines: runs.map(({ conditions }) => describeMachine(conditions)),
  };
  return Object.entries(stated).flatMap(([what, values]) => {
    const distinct = [...new Set(values.flatMap((value) => value || []))];
    return distinct.length > 1
      ? `The runs state different ${what} (${someOf(distinct)}), so this may be more than noise.`
      : [];
  });
}
