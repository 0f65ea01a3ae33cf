// What can be explained and measured again: the regressions and broken budgets of a verdict, and their suspects.
import { cellOf } from '../judge/cells';
import { type Finding, findingsOf, gravestFirst } from '../judge/findings';
import type { Judgement } from '../judge/model';
import type { Cost, Suspect } from '../profile/model';
import { shortName } from '../profile/names';
import type { Analysis } from './analysis';
import type { Benchmark } from './model';
import type { KeptExplanation } from './profiles';

/** What the verdict says about an entry that got worse. */
export interface Regression {
  readonly finding: Finding;
  readonly key: string;
  readonly section?: string;
  readonly cost: Cost;
  /** It is a function of the program, and not a benchmark of a harness. */
  readonly isFunction: boolean;
  /** Head's figure divided by the baseline's, where that is a cost for one iteration. */
  readonly ratio?: number;
  readonly isOnlyEntry: boolean;
}

const cache = new WeakMap<Judgement, readonly Regression[]>();

/** The gravest first. */
export function regressionsOf({ judgement }: Benchmark): readonly Regression[] {
  const regressions = cache.get(judgement) ?? gravestFirst(findingsOf(judgement)).flatMap(regressionOf);
  cache.set(judgement, regressions);
  return regressions;
}

/** Those of one entry, in one section. What is left out matches any. */
export function regressionsNamed(
  benchmark: Benchmark,
  { entry, section }: { readonly entry?: string; readonly section?: string },
): Regression[] {
  return regressionsOf(benchmark).filter(
    (each) => each.key === (entry ?? each.key) && each.section === (section ?? each.section),
  );
}

function regressionOf(finding: Finding): Regression | [] {
  const { subject } = finding;
  const spec = finding.kind === 'budget' ? finding.check.section : finding.section.rules.spec;
  if (!subject || finding.kind === 'inconclusive') return [];
  const unit =
    finding.kind === 'budget'
      ? finding.check.unit
      : cellOf(finding.section.paired, finding.row.pair, finding.row.metric ?? '')?.unit;
  const cost = !spec?.id.includes('alloc') && unit !== 'bytes' ? 'time' : unit === 'bytes' ? 'bytes' : 'allocations';
  const change = finding.kind === 'regression' && subject.resource === 'benchmarks' ? finding.row.change : undefined;
  return {
    finding,
    key: subject.key,
    section: spec?.id,
    cost,
    isFunction: subject.resource === 'functions',
    // A rate regresses by falling.
    ratio: change && Number.isFinite(change) ? (1 + change / 100) ** Math.sign(change) : undefined,
    isOnlyEntry: finding.kind === 'regression' && finding.section.rows.length === 1,
  };
}

/**
 * What the stored explanation says about one regression. Nothing when it answers another question. A profile covers the
 * whole program, so a function's suspects are those that have it on their call path, if any do.
 */
export function causesOfRegression(
  analysis: Analysis,
  benchmark: Benchmark,
  { key, cost, isFunction }: Regression,
): { kept: KeptExplanation; suspects: readonly Suspect[] } | undefined {
  const kept = analysis.explanation(benchmark.id);
  if (!kept || benchmark.opened || (kept.cost ?? cost) !== cost) return undefined;
  const { suspects } = kept.explanation;
  const isOwn = (step: { function: string }) => shortName(step.function) === shortName(key);
  const own = isFunction ? suspects.filter((suspect) => [suspect, ...suspect.path].some(isOwn)) : [];
  if (own.length > 0) return { kept, suspects: own };
  return kept.entry === key ? { kept, suspects } : undefined;
}

/** The explanations that belong in the source. Once the policy accepts a regression, its suspects are only noise. */
export function markedExplanations(analysis: Analysis): KeptExplanation[] {
  return analysis.explanations.filter(({ id, entry }) => {
    const benchmark = analysis.benchmark(id);
    if (!benchmark || entry === undefined) return true;
    return benchmark.commitState !== 'elsewhere' && regressionsOf(benchmark).length > 0;
  });
}
