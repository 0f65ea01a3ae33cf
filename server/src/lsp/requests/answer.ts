import { answersFor } from '../../answers';
import { InputError } from '../../common/input-error';
import type { AnswerParams, FileEdit } from '../../protocol/requests';
import type { Context } from '../context';
import { fileEdit } from '../file-edit';
import { Positions } from '../positions';
import { benchmarkMeant } from './meant';

/** Works an answer out again, since the policy or the results may have changed while the user typed a reason. */
export function answer(
  context: Context,
  { answer: { benchmarkId, section, key, kind }, reason }: AnswerParams,
): FileEdit {
  const { session } = context;
  const { name, policy, judgement } = benchmarkMeant(context, benchmarkId);
  if (!policy?.path || !policy.parsed?.policy) throw new InputError('No valid policy file applies to those results.');
  const pair = judgement.comparison.sections.find(({ id }) => id === section)?.pairs.find((each) => each.key === key);
  const answers =
    pair && answersFor(policy.parsed, { kind: 'row', benchmark: name, section, pair }, session.judgedBy(policy.path));
  const chosen = answers?.find(({ id }) => id === kind);
  if (!chosen?.edits) throw new InputError(chosen?.disabled ?? 'That answer no longer applies.');
  return fileEdit(session.uriOf(policy.path), new Positions(policy.parsed.text), chosen.edits(reason));
}
