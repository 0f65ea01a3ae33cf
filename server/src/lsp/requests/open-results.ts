import { InputError } from '../../common/input-error';
import type { OpenedResults, OpenResultsParams } from '../../protocol/requests';
import { isInside } from '../../workspace/paths';
import type { Context } from '../context';
import { fileUri, pathOf } from '../uris';
import { projectMeant } from './meant';

export async function openResults(context: Context, params: OpenResultsParams): Promise<OpenedResults> {
  const { session } = context;
  const head = onDisk(params.headUri);
  if (session.roots.addFor(head, false)) await session.refresh();
  const project = projectMeant(context, params.headUri);
  const { benchmark: name } = await project.results.open(head, params.baseUris?.map(onDisk) ?? [], params.benchmark);
  const benchmark = project.benchmarks().find((each) => each.name === name);
  if (!benchmark) throw new InputError('Those results are no longer loaded.');
  const { id, root, dialect, policy, files } = benchmark;
  return {
    benchmarkId: id,
    name,
    dialect,
    rootUri: fileUri(root),
    hasPolicy: policy?.path !== undefined,
    needsEntry: files.every((file) => isInside(root, file)) && !project.results.finds(head),
  };
}

function onDisk(uri: string): string {
  const path = pathOf(uri);
  if (!path) throw new InputError(`${uri}: only a file on disk can be opened as results.`);
  return path;
}
