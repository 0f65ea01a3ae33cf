import { existsSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { InputError } from '../common/input-error';
import { problem, warning } from '../common/notice';
import { someOf } from '../common/wording';
import { withDoubts } from '../judge/judge';
import type { Run } from '../results/model';
import { BENCHMARKS_FILE, configuredSides } from '../workspace/benchmarks-file';
import { folderAt, sidesIn } from '../workspace/discovery';
import { resultsFolder } from '../workspace/disk';
import { commitOf } from '../workspace/git';
import { labelOf } from '../workspace/paths';
import type { Benchmark, Project, Unjudged } from './model';
import { requireValid } from './policies';
import { ProjectHost, type ProjectOptions } from './project';

/** What a command asks for. With no path, it means the latest results. */
export interface Request extends Pick<ProjectOptions, 'policy' | 'skip' | 'load'> {
  readonly benchmark?: string;
  readonly head?: string;
  readonly base?: readonly string[];
  /** A saved comparison. */
  readonly comparison?: string;
  /** The branch or commit whose policy judges. */
  readonly policyFrom?: string;
}

/** The one benchmark that a command means, judged. Latest results that cannot be read get the verdict `invalid`. */
export async function selectBenchmark(root: string, request: Request): Promise<Benchmark> {
  const benchmark = await findBenchmark(root, request);
  if (benchmark.policy) requireValid(benchmark.policy);
  return benchmark;
}

/** Every benchmark that has results, a baseline in its folder or a table in `benchmarks.toml`, by name. None is left out for being broken. */
export async function selectAll(root: string, request: Request): Promise<(Benchmark | Unjudged)[]> {
  const host = new ProjectHost(root, { ...request, policyFrom: await resolvePolicyFrom(root, request) });
  const project = await host.load();
  const { failure, declared = [] } = host.results.listing ?? {};
  if (failure) throw new InputError(failure);
  const found = new Map(project.benchmarks.map((benchmark) => [benchmark.name, benchmark]));
  const awaited = [...declared, ...project.headless].flatMap(({ benchmark }) => benchmark ?? []);
  const names = [...new Set([...found.keys(), ...awaited])].sort();
  if (names.length === 0) throw noResults(project);
  return names.map((name) => {
    const base = project.headless.find(({ benchmark }) => benchmark === name);
    const message = base?.message ?? `${BENCHMARKS_FILE} declares \`${name}\`, but it has no results; measure it.`;
    return found.get(name) ?? { name, problem: problem('missing-head', message, { subject: 'head' }) };
  });
}

/** The run at a path, or the latest head. A saved comparison will not do, because it may list only some rows. */
export async function selectRun(
  root: string,
  { head, benchmark: name }: Pick<Request, 'head' | 'benchmark'>,
): Promise<{ run: Run; benchmark: string; label: string; paths: Benchmark['paths'] }> {
  const { failure, judgement, paths, ...found } = await findBenchmark(root, { head, benchmark: name });
  if (failure) throw new InputError(failure.message);
  const path = paths.at(-1)?.path ?? root;
  const label = head ?? labelOf(root, path);
  if (!judgement.comparison.recorded) return { run: judgement.comparison.head, benchmark: found.name, label, paths };

  // CI saves a comparison beside the run that it was made from.
  const isRunFolder = head === undefined && dirname(path) === resolve(resultsFolder(root, found.name));
  const beside = isRunFolder && sidesIn(folderAt(dirname(path), found.name)).find(({ expected }) => expected);
  if (!beside) throw new InputError(`${label}: this is a comparison, so name the results of one run instead.`);
  return { ...(await selectRun(root, { head: beside.head.path })), label: labelOf(root, beside.head.path) };
}

/** A name that git does not know is an error: judging by the change's own rules instead could pass what should fail. */
export async function resolvePolicyFrom(root: string, { policyFrom: name }: Pick<Request, 'policyFrom'>) {
  if (name === undefined) return undefined;
  const commit = await commitOf(root, name);
  if (commit) return { name, commit };
  throw new InputError(
    `--policy-from: \`${name}\` names no commit in this repository; fetch it, or check its spelling.`,
  );
}

async function findBenchmark(root: string, request: Request): Promise<Benchmark> {
  const { benchmark, head, comparison, policy, skip, load } = request;
  const host = new ProjectHost(root, {
    policy,
    skip,
    load,
    only: { benchmark },
    policyFrom: await resolvePolicyFrom(root, request),
  });
  if (comparison !== undefined) {
    const saved = await host.open({ head: comparison, benchmark, alone: true });
    if (saved.recorded) return saved;
    throw new InputError(`${comparison}: this is one run and not a comparison, so pass it with --head.`);
  }

  await host.poll(true);
  // Without its benchmarks.toml, a result could lose its baseline or its gate, and pass.
  if (host.results.listing?.failure) throw new InputError(host.results.listing.failure);
  const { bases, savedHead } = await namedSides(host, request);
  if (head !== undefined || savedHead) return host.open({ head: savedHead ?? head ?? root, bases, benchmark });
  const latest = await latestIn(host, benchmark);
  if (bases.length === 0 || latest.failure) return latest;
  return host.open({ head: latest.paths.at(-1) ?? root, bases, benchmark: latest.name });
}

/** A bare name that is no path names a baseline that the tool has saved, as it does in `benchmarks.toml`. */
async function namedSides({ root, results }: ProjectHost, { head, base = [], benchmark }: Request) {
  const declared = results.listing?.declared.find((entry) => entry.benchmark === benchmark)?.head?.path;
  const asWritten = (text: string) => (/[\\/]/.test(text) || existsSync(text) ? resolve(text) : text);
  const sides = await configuredSides(root, {
    name: '',
    head: head === undefined ? declared : asWritten(head),
    base: base.map(asWritten),
  });
  const bases = sides.bases.map((side, index) => (side.savedBaseline ? side : { path: resolve(base[index] ?? '') }));
  const tree = bases.find((side) => side.savedBaseline)?.path;
  // With no head, a saved baseline is compared with the latest run in its own tree.
  const savedHead = sides.head?.savedBaseline ? sides.head : head === undefined && tree ? { path: tree } : undefined;
  return { bases, savedHead };
}

async function latestIn(host: ProjectHost, name: string | undefined): Promise<Benchmark> {
  const { results } = host;
  const find = async () => {
    await results.read();
    return host.snapshot().benchmarks.find((each) => (name ?? each.name) === each.name);
  };
  const latest = (await find()) ?? (name !== undefined && results.nameUnnamed(name) ? await find() : undefined);
  if (latest) return name === undefined ? namingOthers(latest, host) : latest;
  throw noResults(host.snapshot(), name);
}

function noResults({ root, searched, failures, headless }: Project, name?: string): InputError {
  const which = name === undefined ? '' : ` of benchmark \`${name}\``;
  const cause = failures[0] ?? headless.find(({ benchmark = name }) => benchmark === (name ?? benchmark));
  return new InputError(
    cause?.message ??
      `No results${which} were found in ${root}; looked for ${searched.join(', ')}. Measure with \`hotpath-lens run\`.`,
  );
}

/** A command that names no benchmark judges one, and its pass says nothing of the rest. */
function namingOthers(latest: Benchmark, host: ProjectHost): Benchmark {
  const { sets = [], headless = [] } = host.results.listing ?? {};
  const found = [...sets, ...headless].flatMap(({ benchmark }) => benchmark ?? []);
  const names = new Set([...found, ...host.snapshot().benchmarks.map(({ name }) => name)]);
  names.delete(latest.name);
  if (names.size === 0) return latest;
  const message = `Only \`${latest.name}\`, the latest, is judged; use --benchmark for ${someOf([...names], 10)}, or --all.`;
  return { ...latest, judgement: withDoubts(latest.judgement, [warning('passed-over', message)]) };
}
