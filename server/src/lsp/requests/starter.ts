import { starterText } from '../../authoring/starter';
import type { Starter, StarterParams } from '../../protocol/requests';
import { isPresent } from '../../workspace/disk';
import { choosePolicy, policyPath } from '../../workspace/policy-file';
import type { Context } from '../context';
import { benchmarkMeant, projectMeant } from './meant';

/** A first policy or gate, for the file that would apply to the results. */
export function starter(context: Context, params: StarterParams): Starter {
  const named = params.benchmarkId === undefined ? undefined : benchmarkMeant(context, params.benchmarkId);
  const project = projectMeant(context, params.uri);
  const benchmark = named ?? project.benchmarks().find(({ dialect }) => dialect === (params.dialect ?? dialect));
  const dialect = params.dialect ?? benchmark?.dialect ?? 'policy';
  const { root } = benchmark ?? project;
  const path =
    choosePolicy({ root, benchmark: benchmark?.name, dialect, from: root })?.path ?? policyPath(root, dialect);
  const text = starterText(dialect, benchmark?.judgement.comparison);
  return { uri: context.session.uriOf(path), text, exists: isPresent(path) };
}
