import { findSection, resourceOf } from '../policy/catalogue';
import type { ParsedPolicy } from '../policy/parse';
import { NOTABLE_OUTCOMES } from '../results/comparison';
import { addBudgetAnswers, brokenBudgetAnswers } from './budgets';
import { ignoreAnswers, nameAnswers, stopIgnoringAnswers } from './ignore';
import type { Answer, NamedJudgement, RowSubject, Situation, Subject } from './model';
import { thresholdAnswers } from './threshold';

export type { Answer, AnswerId, NamedJudgement, Subject } from './model';

/**
 * What can be done in the policy about a row or a budget check, most usual first. `judgements` are those of every
 * benchmark that the policy applies to, the subject's among them. While the policy has an error, the only
 * answer is the way to it.
 */
export function answersFor(file: ParsedPolicy, subject: Subject, judgements: readonly NamedJudgement[]): Answer[] {
  if (!file.policy) return [goToError(file)];
  const situation = { file, policy: file.policy, judgements };
  const answers = subject.kind === 'row' ? rowAnswers(situation, subject) : brokenBudgetAnswers(situation, subject);
  return answers.map((answer) => (answer.disabled ? { ...answer, edits: undefined } : answer));
}

function goToError({ kind, problems }: ParsedPolicy): Answer {
  const { span = { start: 0, end: 0, line: 1 }, message } = problems.find(({ severity }) => severity === 'error') ?? {};
  const title = `Go to the error on line ${span.line} of the ${kind}, which must be fixed first`;
  return { id: 'go-to-error', title, detail: message, takesReason: false, span };
}

function rowAnswers(situation: Situation, subject: RowSubject): Answer[] {
  const spec = findSection(subject.section);
  if (!spec || spec.shownOnly) return [];
  const own = situation.judgements.find(({ name }) => name === subject.benchmark)?.judgement;
  const section = own?.sections.find(({ paired }) => paired.id === spec.id);
  const row = section?.rows.find(({ pair }) => pair.key === subject.pair.key);
  // A row that regressed in CI can be ignored even while the policy lacks its section.
  const outcome = row?.outcome ?? subject.pair.recorded?.outcome;
  const isNoticeable = outcome !== undefined && NOTABLE_OUTCOMES.includes(outcome);
  const answers: Answer[] = [];
  if (resourceOf(spec).byName) answers.push(...nameAnswers(situation, subject, spec));
  else {
    const undo = stopIgnoringAnswers(situation, subject, spec);
    answers.push(...(undo.length === 0 && isNoticeable ? ignoreAnswers(situation, subject, spec) : undo));
  }
  if (own && section && (row?.outcome === 'regression' || row?.outcome === 'inconclusive')) {
    answers.push(...thresholdAnswers(situation, own.comparison, section.paired, row));
  }
  return [...answers, ...addBudgetAnswers(situation, subject, spec)];
}

export function hidesEntries({ id }: { readonly id: string }): boolean {
  return id === 'ignore-in-section' || id === 'ignore-in-resource' || id === 'ignore-module';
}
