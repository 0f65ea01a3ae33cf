import { InputError } from '../../common/input-error';
import type { OpenedResults, OpenResultsParams } from '../../protocol/requests';
import { isInside } from '../../workspace/paths';
import { isSameSide } from '../../workspace/sides';
import { stampOf } from '../../workspace/stamp';
import type { Context } from '../context';
import { fileUri, pathOf } from '../uris';
import { projectMeant } from './meant';

export async function openResults(context: Context, params: OpenResultsParams): Promise<OpenedResults> {
  const { session } = context;
  const head = onDisk(params.headUri);
  if (session.roots.addFor(head, false)) await session.refresh();
  const project = projectMeant(context, params.headUri);
  const bases =
    params.savedBaseline === undefined
      ? (params.baseUris ?? []).map((uri) => ({ path: onDisk(uri) }))
      : [{ path: head, criterionBaseline: params.savedBaseline }];
  if (bases.some((base) => isSameSide(base, { path: head }))) {
    throw new InputError('The baseline is the new results themselves, so nothing could differ.');
  }
  const { benchmark: name } = await project.results.open(head, bases, params.benchmark);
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

/** Criterion keeps the latest run as `new`. */
export async function savedBaselines(headUri: string): Promise<string[]> {
  const names = (await stampOf(onDisk(headUri)))?.criterionBaselines ?? [];
  return [...names].filter((name) => name !== 'new').sort();
}

function onDisk(uri: string): string {
  const path = pathOf(uri);
  if (!path) throw new InputError(`${uri}: only a file on disk can be opened as results.`);
  return path;
}
