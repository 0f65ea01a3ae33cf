import { ErrorCodes, type Location, type Position, ResponseError } from 'vscode-languageserver/node';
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
import type { ProjectHost } from '../service/project';
import { recheck } from '../service/recheck';
import { regressionFacts } from './causes';
import { fileUri, pathOf } from './documents';
import { fileEdit } from './edits';
import { answering } from './guard';
import { comparePositions } from './positions';
import type { Session } from './session';
import type { Updates } from './updates';

type Method = keyof Requests;
type Handlers = {
  readonly [Each in Method]: (
    session: Session,
    params: Requests[Each]['params'],
  ) => Requests[Each]['result'] | Promise<Requests[Each]['result']>;
};

const HANDLERS: Handlers = {
  'hotpathLens/refresh': (session) => session.refresh().then(() => null),
  'hotpathLens/reload': (session) => session.reload().then(() => null),
  'hotpathLens/closeResults': (session) => {
    for (const { results } of session.host.projects) results.closeOpened();
    return session.refresh().then(() => null);
  },
  'hotpathLens/savedBaselines': (_, { headUri }) => savedBaselinesAt(onDisk(headUri)),
  'hotpathLens/openResults': openResults,
  'hotpathLens/adjacentFinding': adjacentFinding,
  'hotpathLens/answer': answer,
  'hotpathLens/starter': async (session, { uri, benchmarkId, dialect }) => {
    const benchmark = benchmarkId === undefined ? undefined : resolveBenchmark(session, benchmarkId);
    const { path, text, exists } = await starterFor(projectAround(session, uri).snapshot(), { benchmark, dialect });
    return { uri: session.uriOf(path), text, exists };
  },
  'hotpathLens/benchmarkEntry': (session, { benchmarkId, name }) => {
    const benchmark = resolveBenchmark(session, benchmarkId);
    const chosen = name ?? benchmark.name;
    requireFreeName(session.host.resolveProject(benchmark.root), chosen);
    return fileEdit(session, benchmarkEntryChange(session.host.policies, benchmark, chosen));
  },
  'hotpathLens/project': (session, { uri }) => projectSummary(session, uri),
  'hotpathLens/regression': regressionFacts,
  'hotpathLens/recheck': (session, params) => recheck(resolveBenchmark(session, params.benchmarkId), params),
  'hotpathLens/openProfile': async (session, { uri }) => {
    const path = onDisk(uri);
    return (await session.host.resolveProject(path).profiles.open(path, session.trusted)).id;
  },
  'hotpathLens/saveComparison': (session, { uri, benchmark, text }) =>
    saveFetched(projectAround(session, uri).root, benchmark, text).then(() => null),
};

/** Answers our own client's commands. Each sees all that is known, and is answered once its effect has been sent. */
export function respond(session: Session, updates: Updates, method: string, params: unknown): Promise<unknown> {
  if (!Object.hasOwn(HANDLERS, method))
    throw new ResponseError(ErrorCodes.MethodNotFound, `Unhandled method ${method}`);
  const handler = HANDLERS[method as Method] as (session: Session, params: unknown) => unknown;
  return answering(session.connection, async () => {
    await session.firstLoad();
    await updates.flush();
    const result = await handler(session, params);
    await updates.flush();
    return result;
  })(params);
}

function projectAround({ host }: Session, uri: string | undefined): ProjectHost {
  return host.resolveProject(uri && pathOf(uri));
}

async function projectSummary(session: Session, uri: string | undefined): Promise<ProjectSummary> {
  const project = projectAround(session, uri);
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
  if (!chosen?.change) throw new InputError(chosen?.disabled ?? 'That quick fix no longer applies.');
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
