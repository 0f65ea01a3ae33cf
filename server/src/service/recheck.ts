// Measuring again after an edit: how to repeat a measurement, and whether its regressions are gone.
import { messagesOf } from '../common/notice';
import { sentences, shown } from '../common/wording';
import type { BudgetCheck, Judgement } from '../judge/model';
import { findSection } from '../policy/catalogue';
import type { Recheck, RecheckParams, RegressionRef } from '../protocol/requests';
import { decidingCells, describeCell, describeCheck } from '../render/describe';
import { explainRow } from '../render/explain';
import { verdictText } from '../render/summary';
import type { Benchmark } from './model';
import type { Regression } from './regressions';

/** The flags that make `run` measure as a regression was measured. */
export function flagsToRepeat({ judgement: { comparison } }: Benchmark, regression: Regression | undefined): string[] {
  const { rounds } = comparison.head;
  return [
    ...(rounds ? [`--rounds=${rounds.looks > 1 ? 'auto' : rounds.count}`] : []),
    ...(findSection(regression?.section ?? '')?.family === 'icount' ? ['--measure=instructions'] : []),
  ];
}

export function refOf({ key, section, finding }: Regression): RegressionRef {
  return { key, section, budget: finding.kind === 'budget' ? budgetId(finding.check) : undefined };
}

/**
 * A regression is gone only if its entry was compared again and held. One that is ignored, missing or unsettled is no
 * longer flagged either, and must not pass for mended.
 */
export function recheck({ judgement }: Benchmark, { regressions, chosenBaseline }: RecheckParams): Recheck {
  const [problem] = messagesOf(judgement.problems);
  if (judgement.state === 'invalid') {
    return { outcome: 'unknown', message: sentences(UNKNOWN, problem ?? `${verdictText(judgement)}.`) ?? '' };
  }
  const results = regressions.map((ref) => ({ ref, ...recheckOne(judgement, ref) }));
  const having = (outcome: Recheck['outcome']) => results.filter((result) => result.outcome === outcome);
  const [deciding] = [...having('remains'), ...having('unknown'), ...having('gone')];
  if (!deciding) return { outcome: 'unknown', message: UNKNOWN };

  const { outcome, ref, evidence } = deciding;
  const [doubt] = messagesOf(judgement.warnings);
  const headlines = {
    remains:
      results.length > 1
        ? `Still there: ${having('remains').length} of the ${results.length} regressions.`
        : 'The regression is still there.',
    unknown: UNKNOWN,
    gone: goneText(results.length, doubt !== undefined, chosenBaseline),
  };
  const hasOthers = outcome !== 'remains' && judgement.state === 'regressed';
  const message = sentences(
    headlines[outcome],
    evidence,
    hasOthers && `The benchmark still has ${verdictText(judgement)}.`,
    doubt && `Warning: ${doubt}`,
  );
  const isClean = outcome === 'gone' && judgement.state === 'passed' && chosenBaseline === undefined;
  return { outcome, isClean, message: message ?? '', entry: outcome === 'remains' ? ref : undefined };
}

const UNKNOWN = 'This run does not show whether the regression is gone.';

function goneText(count: number, isDoubted: boolean, chosenBaseline: string | undefined): string {
  const subject = count > 1 ? `The ${count} regressions` : 'The regression';
  const gone = `${subject} ${count > 1 ? 'are' : 'is'} gone`;
  if (isDoubted) return `${subject} may be gone, but the run has a warning.`;
  // A baseline that holds the regression itself would hide it.
  return chosenBaseline === undefined
    ? `${gone}.`
    : `${gone}, provided that ${shown(chosenBaseline)} is from before the change.`;
}

function recheckOne(judgement: Judgement, { key, section: id, budget }: RegressionRef) {
  const result = (outcome: Recheck['outcome'], evidence: string) => ({ outcome, evidence });
  if (budget !== undefined) {
    const check = judgement.budgets.checks.find((each) => each.entity?.key === key && budgetId(each) === budget);
    if (!check) return result('unknown', `The budget of ${shown(key)} was not checked.`);
    return result(check.broken ? 'remains' : 'gone', describeCheck(check));
  }
  const section = judgement.sections.find(({ paired }) => paired.id === id);
  const row = section?.rows.find(({ pair }) => pair.key === key);
  if (!section || !row) return result('unknown', `${shown(key)} was not compared in ${id}.`);
  const figures = `${shown(key)}: ${decidingCells(section, row).map(describeCell).join(', ')}.`;
  if (row.outcome === 'regression') return result('remains', figures);
  if (row.outcome === 'unchanged' || row.outcome === 'improvement') return result('gone', figures);
  return result('unknown', `${shown(key)}: ${explainRow(section, row).text}`);
}

function budgetId({ pattern, metric, bound, section }: BudgetCheck): string {
  return JSON.stringify([pattern, section?.id, metric, bound]);
}
