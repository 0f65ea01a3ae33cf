import { messagesOf } from '../common/notice';
import { someOf } from '../common/wording';
import { cellOf } from '../judge/cells';
import { judge } from '../judge/judge';
import type { JudgedSection } from '../judge/model';
import { metricsFor } from '../judge/section';
import type { Policy, SectionRules } from '../policy/model';
import { COMPARED } from '../results/comparison';
import type { Run } from '../results/model';
import { describeMachine } from '../results/model';
import { pairRuns } from '../results/pair';
import { withoutRounds } from '../results/rounds';
import { measures } from '../tools/registry';
import { caughtInRounds, caughtSlowdown, passingThreshold, withThreshold } from './sensitivity';

export interface NoisyEntry {
  readonly key: string;
  readonly metric: string;
  /** The largest change between any two runs, in percent. */
  readonly noise: number;
  /** The least whole threshold at which no run regresses against another. */
  readonly threshold: number;
}

export interface SectionNoise {
  readonly section: string;
  readonly judged: boolean;
  readonly current: number;
  readonly noise: number;
  /** The least whole threshold at which no run regresses against another. */
  readonly suggested: number;
  /** The least slowdown, in percent, that the suggested threshold reliably catches. */
  readonly catches?: number;
  /** Set where rounds would catch a clearly smaller one. */
  readonly rounds?: { readonly threshold: number; readonly catches: number };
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
/** Rounds take longer, so they are advised only where they catch a slowdown this many points smaller. */
const WORTH_ROUNDS = 5;
const ENTRIES_KEPT = 20;

/** Judges every run against every other with the thresholds at zero, so that the judge itself says what counts. */
export function calibrate(measured: readonly Run[], policy: Policy): Calibration {
  const runs = measured.map(withoutRounds);
  const applicable = policy.sections.filter(({ spec }) => runs.some((run) => measures(run, spec)));
  const probe: Policy = { ...policy, budgets: [], sections: applicable.map((rules) => withThreshold(rules, 0)) };
  const found = new Map(applicable.map(({ spec }) => [spec.id, new Map<string, NoisyEntry>()]));
  const notes = new Set(
    runs.flatMap(({ notices }, index) =>
      messagesOf(notices, 'problem').map((message) => `In run ${index + 1}: ${message}`),
    ),
  );
  const unsteady = new Set<string>();
  for (const [index, head] of runs.entries()) {
    for (const base of runs.toSpliced(index, 1)) {
      const { sections, comparison } = judge(pairRuns(head, [base]), probe);
      for (const { id, mismatch } of comparison.sections) {
        if (mismatch && probe.sections.some(({ spec }) => spec.id === id))
          notes.add(`Some runs could not be compared in ${id}; measure them all in the same way.`);
      }
      for (const section of sections) {
        const entries = found.get(section.rules.spec.id);
        for (const { outcome, doubt, pair } of section.rows) {
          if (outcome === 'added' || doubt === 'invalid') unsteady.add(pair.key);
        }
        if (entries) observe(section, entries);
      }
    }
  }
  if (unsteady.size > 0) {
    notes.add(`Not every run measured ${someOf([...unsteady])} in the same way, so the noise may be understated.`);
  }
  const sections = applicable.flatMap((rules) => {
    const entries = [...(found.get(rules.spec.id)?.values() ?? [])];
    if (entries.length === 0) notes.add(`${rules.spec.id}: these runs hold no entry that it would judge.`);
    return entries.length > 0 ? [summarise(rules, entries, runs)] : [];
  });
  return { runs: runs.length, sections, notes: [...differences(runs), ...notes] };
}

/** Takes in what one comparison shows of each entry that the section's own threshold applies to. */
function observe(section: JudgedSection, entries: Map<string, NoisyEntry>): void {
  for (const { outcome, pair, rules } of section.rows) {
    if (!COMPARED.includes(outcome) || rules.minPercentChange !== section.rules.minPercentChange) continue;
    for (const metric of metricsFor(section, rules)) {
      const { change, crossed } = cellOf(section.paired, pair, metric, section) ?? {};
      if (change === undefined) continue;
      // With no threshold, a change that does not cross is within `min_change`, and so could never be a finding.
      const noise = crossed ? Math.abs(change) : 0;
      const known = entries.get(pair.key) ?? { key: pair.key, metric, noise, threshold: 1 };
      const threshold =
        outcome === 'regression' ? passingThreshold(rules, section.paired, pair, known.threshold) : known.threshold;
      entries.set(pair.key, { ...known, threshold, ...(noise > known.noise && { metric, noise }) });
    }
  }
}

function summarise(rules: SectionRules, entries: readonly NoisyEntry[], runs: readonly Run[]): SectionNoise {
  const noisy = entries.filter(({ noise }) => noise > 0).sort((a, b) => b.threshold - a.threshold || b.noise - a.noise);
  const [current, suggested] = [rules.minPercentChange.value, noisy[0]?.threshold ?? 1];
  const keys = entries.map(({ key }) => key);
  const catches = caughtSlowdown(withThreshold(rules, suggested), runs, keys);
  // Rounds need no allowance for noise in the threshold.
  const threshold = Math.min(current, suggested);
  const inRounds = caughtInRounds(withThreshold(rules, threshold), runs, keys);
  const roundsDoBetter = inRounds !== undefined && (catches ?? Number.POSITIVE_INFINITY) - inRounds >= WORTH_ROUNDS;
  return {
    section: rules.spec.id,
    judged: rules.judged.value,
    current,
    noise: noisy.reduce((largest, { noise }) => Math.max(largest, noise), 0),
    suggested,
    catches,
    rounds: roundsDoBetter ? { threshold, catches: inRounds } : undefined,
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
