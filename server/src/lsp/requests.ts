import type { Location, Position } from 'vscode-languageserver/node';
import { InputError } from '../common/input-error';
import type {
  AdjacentFindingParams,
  AnswerParams,
  FileEdit,
  OpenedResults,
  OpenResultsParams,
  ProjectSummary,
  Requests,
} from '../protocol/requests';
import { actionsFor, benchmarkEntryChange, starterFor } from '../service/edits';
import type { Benchmark } from '../service/model';
import { choicesIn, openByHand, requireFreeName, savedBaselinesAt, saveFetched } from '../service/opening';
import { recheck } from '../service/recheck';
import { regressionFacts } from './causes';
import { fileUri, pathOf } from './documents';
import { fileEdit } from './edits';
import { answering } from './guard';
import { comparePositions } from './positions';
import type { Session } from './session';
import type { Updates } from './updates';

type Result<Method extends keyof Requests> = Requests[Method]['result'];
type Handler<Method extends keyof Requests> = (
  params: Requests[Method]['params'],
) => Result<Method> | Promise<Result<Method>>;

/** Answers our own client's commands. Each sees all that is known, and is answered once its effect has been sent. */
export function registerRequests(session: Session, updates: Updates): void {
  const { connection, host } = session;
  const on = <Method extends keyof Requests>(method: Method, handler: Handler<Method>) =>
    connection.onRequest<unknown, void>(
      method,
      answering(connection, async (params: Requests[Method]['params']) => {
        await session.firstLoad();
        await updates.flush();
        const result = await handler(params);
        await updates.flush();
        return result;
      }),
    );
  const projectAround = (uri?: string) => host.resolveProject(uri && pathOf(uri)).snapshot();

  on('hotpathLens/refresh', () => session.refresh().then(() => null));
  on('hotpathLens/reload', () => session.reload().then(() => null));
  on('hotpathLens/closeResults', () => {
    for (const { results } of host.projects) results.closeOpened();
    return session.refresh().then(() => null);
  });
  on('hotpathLens/savedBaselines', ({ headUri }) => savedBaselinesAt(onDisk(headUri)));
  on('hotpathLens/openResults', (params) => openResults(session, params));
  on('hotpathLens/adjacentFinding', (params) => adjacentFinding(session, params));
  on('hotpathLens/answer', (params) => answer(session, params));
  on('hotpathLens/starter', async ({ uri, benchmarkId, dialect }) => {
    const benchmark = benchmarkId === undefined ? undefined : resolveBenchmark(session, benchmarkId);
    const { path, text, exists } = await starterFor(projectAround(uri), { benchmark, dialect });
    return { uri: session.uriOf(path), text, exists };
  });
  on('hotpathLens/benchmarkEntry', ({ benchmarkId, name }) => {
    const benchmark = resolveBenchmark(session, benchmarkId);
    const chosen = name ?? benchmark.name;
    requireFreeName(host.resolveProject(benchmark.root), chosen);
    return fileEdit(session, benchmarkEntryChange(host.policies, benchmark, chosen));
  });
  on('hotpathLens/project', ({ uri }) => projectSummary(session, uri));
  on('hotpathLens/regression', (params) => regressionFacts(session, params));
  on('hotpathLens/recheck', (params) => recheck(resolveBenchmark(session, params.benchmarkId), params));
  on('hotpathLens/openProfile', async ({ uri }) => {
    const path = onDisk(uri);
    return (await host.resolveProject(path).profiles.open(path, session.trusted)).id;
  });
  on('hotpathLens/saveComparison', ({ uri, benchmark, text }) =>
    saveFetched(projectAround(uri).root, benchmark, text).then(() => null),
  );
}

async function projectSummary(session: Session, uri: string | undefined): Promise<ProjectSummary> {
  const project = session.host.resolveProject(uri && pathOf(uri));
  const { calibrations, error, ...choices } = await choicesIn(project);
  const line = { line: (error?.line ?? 1) - 1, character: 0 };
  return {
    ...choices,
    rootUri: fileUri(project.root),
    calibrations: calibrations.map(({ path, ...rest }) => ({ ...rest, policyUri: session.uriOf(path) })),
    error: error && { message: error.message, uri: session.uriOf(error.path), range: { start: line, end: line } },
  };
}

async function openResults(session: Session, params: OpenResultsParams): Promise<OpenedResults> {
  const head = onDisk(params.headUri);
  if (session.host.addRootOf(head)) await session.refresh();
  const choice = { ...params, head, bases: params.baseUris?.map(onDisk) };
  const { benchmark, needsEntry } = await openByHand(session.host.resolveProject(head), choice);
  const { id, name, root, dialect, policy } = benchmark;
  return { benchmarkId: id, name, dialect, rootUri: fileUri(root), hasPolicy: policy?.path !== undefined, needsEntry };
}

/** Works an answer out again, since the policy or the results may have changed while the user typed a reason. */
function answer(session: Session, { answer: { benchmarkId, section, key, kind }, reason }: AnswerParams): FileEdit {
  const benchmark = resolveBenchmark(session, benchmarkId);
  const { name, policy, judgement } = benchmark;
  if (!policy?.parsed?.policy) throw new InputError('No valid policy file applies to those results.');
  const pair = judgement.comparison.sections.find(({ id }) => id === section)?.pairs.find((each) => each.key === key);
  const actions =
    pair && actionsFor(session.analysis, benchmark, { kind: 'row', benchmark: name, section, pair }, true);
  const chosen = actions?.find(({ id }) => id === kind);
  if (!chosen?.change) throw new InputError(chosen?.disabled ?? 'That answer no longer applies.');
  return fileEdit(session, chosen.change(reason));
}

interface Stop {
  readonly path: string;
  readonly start: Position;
}

/** Steps through the findings in Problems, by path and then by position. */
function adjacentFinding(session: Session, { direction, uri, position }: AdjacentFindingParams): Location | null {
  const sign = direction === 'next' ? 1 : -1;
  const order = (a: Stop, b: Stop) =>
    sign * (a.path === b.path ? comparePositions(a.start, b.start) : a.path < b.path ? -1 : 1);
  const stops = session.problems
    .findings()
    .map(({ path, diagnostic: { range } }) => ({ path, range, ...range }))
    .sort(order);
  const path = uri && pathOf(uri);
  const here = path && position && { path, start: position };
  // With the cursor inside a finding's name, that finding is neither the next nor the previous.
  const isBeyond = (stop: (typeof stops)[number]) =>
    here && order(stop, here) > 0 && order({ ...stop, start: stop.end }, here) > 0;
  const stop = stops.find(isBeyond) ?? stops[0];
  return stop ? { uri: session.uriOf(stop.path), range: stop.range } : null;
}

function resolveBenchmark({ analysis }: Session, id: string): Benchmark {
  const benchmark = analysis.benchmark(id);
  if (!benchmark) throw new InputError('Those results are no longer loaded.');
  return benchmark;
}

function onDisk(uri: string): string {
  const path = pathOf(uri);
  if (!path) throw new InputError(`${uri}: only a file on disk can be opened.`);
  return path;
}
