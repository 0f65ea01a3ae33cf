import { type Answer, answersFor, type Subject } from '../../answers';
import { isRegression } from '../../judge/findings';
import type { AnswerChoice, Effect } from '../../protocol/panel';
import { firstPolicyEdit } from '../first-policy-edit';
import { FILE_START } from '../positions';
import type { Benchmark, Session } from '../session';
import type { Row } from './rows';

export const FIRST_POLICY = 'first-policy';

export function answerChoices(session: Session, benchmark: Benchmark, row: Row): AnswerChoice[] {
  const first = firstPolicyFor(session, benchmark, row);
  if (first) return [{ action: FIRST_POLICY, title: first.title, takesReason: false, disabled: false }];
  return answersTo(session, benchmark, row).map(({ id, title, detail, disabled, takesReason }) => ({
    action: id,
    title,
    takesReason,
    detail: disabled ?? detail,
    disabled: disabled !== undefined,
  }));
}

/** What can be done about a row in the policy file as it now reads. */
export function answersTo(session: Session, benchmark: Benchmark, row: Row): Answer[] {
  const { path, parsed } = benchmark.policy ?? {};
  if (path === undefined || !parsed) return [];
  return answersFor(parsed, subjectOf(benchmark, row), session.judgedBy(path));
}

export function firstPolicyFor(
  session: Session,
  benchmark: Benchmark,
  row: Row,
): { title: string; effect: Effect } | undefined {
  if (benchmark.policy?.path !== undefined || row.kind !== 'entry' || !isRegression(row.judged)) return undefined;
  const first = firstPolicyEdit(session, benchmark, subjectOf(benchmark, row));
  return first && { title: first.title, effect: { edit: first.edit, reveal: { uri: first.uri, range: FILE_START } } };
}

function subjectOf({ name }: Benchmark, row: Row): Subject {
  return row.kind === 'entry'
    ? { kind: 'row', benchmark: name, section: row.spec.id, pair: row.pair }
    : { kind: 'budget', benchmark: name, check: row.check };
}
