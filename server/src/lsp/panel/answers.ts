import { type Answer, answersFor, type Subject } from '../../answers';
import type { Benchmark, Session } from '../session';
import type { Row } from './rows';

/** What can be done about a row in the policy file as it now reads. */
export function answersTo(session: Session, benchmark: Benchmark, row: Row): Answer[] {
  const { path, parsed } = benchmark.policy ?? {};
  if (path === undefined || !parsed) return [];
  const subject: Subject =
    row.kind === 'entry'
      ? { kind: 'row', benchmark: benchmark.name, section: row.spec.id, pair: row.pair }
      : { kind: 'budget', benchmark: benchmark.name, check: row.check };
  return answersFor(parsed, subject, session.judgedBy(path));
}
