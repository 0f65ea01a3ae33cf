import { join } from 'node:path';
import { InputError, messageOf } from '../common/input-error';
import { type Notice, note } from '../common/notice';
import { someOf } from '../common/wording';
import type { FileChange } from '../profile/diff';
import { explainProfiles } from '../profile/explain';
import { type Cost, type Costs, type Explanation, isAllocation, type Side } from '../profile/model';
import { shortName } from '../profile/names';
import { defaultProfiler, type Profiler } from '../profile/profilers';
import { isSourceFile } from '../profile/project';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../workspace/benchmarks-file';
import { againstOrDefault, findDefaultBranch } from '../workspace/default-branch';
import { namesIn, statsOf } from '../workspace/disk';
import { commitOf } from '../workspace/git';
import { isInside } from '../workspace/paths';
import { readBothSides } from '../workspace/profiles/read';
import { isInstalled, recordProfiles } from '../workspace/profiles/record';
import { changesFrom, changesIn, sourcesOf } from '../workspace/profiles/sources';
import { saveExplanation } from '../workspace/profiles/store';
import { topOf } from '../workspace/root';
import { findCommits } from '../workspace/run/commits';
import { type Recipe, type RecipeChoices, readRecipe } from '../workspace/run/recipe';
import type { Progress } from '../workspace/run/side';
import type { Benchmark } from './model';
import { type Regression, regressionsOf } from './regressions';
import { selectBenchmark } from './select';

/** With nothing given, the gravest regression of the latest results is explained. */
export interface ExplainRequest extends Partial<RecipeChoices>, Partial<Record<Side, string>> {
  readonly against?: string;
  readonly exact?: boolean;
  /** A patch that stands in for git's diff. */
  readonly diff?: string;
  /** The key of the entry whose regression is to be explained. */
  readonly entry?: string;
  readonly cost?: Cost;
  readonly iterations?: Costs;
}

/**
 * Finds the lines behind a regression, and keeps the answer with the benchmark's results. Unless both profiles are given,
 * it runs the user's programs. `judged` spares reading the latest results again.
 */
export async function explainBenchmark(
  root: string,
  request: ExplainRequest,
  progress: Progress,
  judged?: Benchmark,
): Promise<Explanation> {
  const { base, head } = request;
  if ((base === undefined) !== (head === undefined)) throw new InputError('Give both --base and --head, or neither.');
  const recipe = head === undefined ? await recipeFor(root, request) : undefined;
  const latest = judged ?? (await latestOf(root, recipe?.benchmark ?? request.benchmark));
  const regressions = latest ? regressionsOf(latest) : [];
  const regression = chosenFrom(regressions, request);
  const cost = request.cost ?? regression?.cost;
  const top = topOf(root);
  const { commit, changes, notes } = await diffFor(root, top, request, latest);

  const profiler = recipe && profilerFor(root, recipe, cost, latest, regression);
  const profiles =
    recipe && profiler && commit
      ? await recordProfiles(root, recipe, { profiler, commit, cost }, progress)
      : await readBothSides(root, { base: base ?? '', head: head ?? '' }, cost);

  // The baseline ran with the working tree's harness.
  const isHarness = ({ head, base }: FileChange) =>
    recipe?.harness.some((path) => isInside(path, join(top, head ?? base ?? '')));
  const sources = await sourcesOf(
    top,
    changes.filter((change) => !isHarness(change)),
  );
  const fits =
    isAllocation(profiles.head) === (regression?.cost !== 'time') &&
    (judged !== undefined || (latest !== undefined && isOfThisChange(latest, top, commit, changes)));
  const explained = explainProfiles(
    profiles,
    { ...sources, roots: [top, ...profiles.roots] },
    {
      iterations: request.iterations ?? profiles.runs ?? (profiler?.isFixedWork ? { base: 1, head: 1 } : undefined),
      measuredRatio: fits && (profiler?.isNarrowed || regression?.isOnlyEntry) ? regression?.ratio : undefined,
      focus: regressions.flatMap(({ key, isFunction }) => (isFunction ? shortName(key) : [])),
    },
  );
  if (cost && isAllocation(profiles.head) === (cost === 'time')) {
    notes.push(
      note(
        'other-cost',
        `The profiles count ${profiles.head.unit}, while the question is about ${cost}, so the cause may not show.`,
      ),
    );
  }
  const explanation = {
    ...explained.explanation,
    notes: [...explained.explanation.notes, ...notes, ...profiles.notes],
  };
  const stored = { createdAt: new Date().toISOString(), commit, entry: regression?.key, cost, explanation };
  saveExplanation(
    root,
    recipe?.benchmark ?? request.benchmark ?? latest?.name ?? 'default',
    stored,
    explained.flameGraph(),
  );
  return explanation;
}

/** For a run that has just been judged. Its verdict stands whatever becomes of the profiling. */
export async function withExplanation(
  judged: Benchmark,
  request: ExplainRequest,
  progress: Progress,
): Promise<Benchmark> {
  try {
    const explanation = await explainBenchmark(judged.root, { ...request, benchmark: judged.name }, progress, judged);
    return { ...judged, explanation };
  } catch (error) {
    if (!(error instanceof InputError || progress.signal.aborted)) throw error;
    const cause = progress.signal.aborted ? 'Profiling was cancelled.' : messageOf(error);
    const notes = [...judged.judgement.notes, note('not-explained', `The regression is not explained. ${cause}`)];
    return { ...judged, judgement: { ...judged.judgement, notes } };
  }
}

/** A table that has only `profile` can be explained, though it cannot be run. */
async function recipeFor(root: string, { command = [], ...choices }: ExplainRequest): Promise<Recipe> {
  const { benchmarks } = await readBenchmarksFile(root);
  const usable = benchmarks.filter((entry) => entry.command ?? entry.profile);
  const name =
    choices.benchmark ??
    (command.length > 0 ? undefined : usable.length === 1 ? usable[0]?.name : (await latestOf(root, undefined))?.name);
  const entry = usable.find((each) => each.name === (name ?? 'default'));
  if (command.length > 0 || !entry?.profile || entry.command)
    return readRecipe(root, { ...choices, benchmark: name, command });
  return { ...(await readRecipe(root, { ...choices, benchmark: name, command: entry.profile })), cwd: root };
}

/** Profiles can be explained without any results. */
function latestOf(root: string, benchmark: string | undefined): Promise<Benchmark | undefined> {
  return selectBenchmark(root, { benchmark }).catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
}

function chosenFrom(regressions: readonly Regression[], { entry, cost }: ExplainRequest): Regression | undefined {
  const named = regressions.filter(({ key }) => key === (entry ?? key));
  if (entry !== undefined && named.length === 0) {
    const others =
      regressions.length > 0 ? `; choose from ${someOf([...new Set(regressions.map(({ key }) => key))])}` : '';
    throw new InputError(`The latest results have no regression of \`${entry}\`${others}.`);
  }
  return named.find((regression) => regression.cost === cost) ?? named[0];
}

async function diffFor(root: string, top: string, request: ExplainRequest, latest: Benchmark | undefined) {
  const { against, exact = false, diff, head } = request;
  const notes: Notice[] = [];
  if (diff !== undefined && head === undefined) throw new InputError('--diff goes with --base and --head.');
  if (diff !== undefined) return { changes: changesIn(diff, root, top), notes };
  const measured = latest?.judgement.comparison.baselines[0]?.commit;
  const ofRun = against === undefined && measured ? await commitOf(root, measured) : undefined;
  if (ofRun) return { commit: ofRun, changes: await changesFrom(top, ofRun), notes };
  if (against === undefined && head !== undefined && !(await findDefaultBranch(root))) {
    const message = "The baseline's commit is unknown, so lines are matched by number. Pass --against or --diff.";
    return { changes: [], notes: [note('no-baseline', message)] };
  }
  const ref = await againstOrDefault(root, against);
  if (against === undefined) {
    notes.push(
      note('default-baseline', `No run names a baseline, so \`${ref}\` is taken for it. Pass --against for another.`),
    );
  }
  const { base: commit } = await findCommits(root, ref, exact);
  return { commit, changes: await changesFrom(top, commit), notes };
}

/** Once the code is mended, or against another baseline, the measured change would scale every hot line into a suspect. */
function isOfThisChange(
  { judgement, modified }: Benchmark,
  top: string,
  commit: string | undefined,
  changes: readonly FileChange[],
): boolean {
  const measured = judgement.comparison.baselines[0]?.commit;
  const isEdited = ({ head }: FileChange) =>
    head !== undefined && isSourceFile(head) && (statsOf(join(top, head))?.mtimeMs ?? 0) > modified;
  return (!measured || !commit || commit.startsWith(measured)) && !changes.some(isEdited);
}

function profilerFor(
  root: string,
  recipe: Recipe,
  cost: Cost = 'time',
  latest?: Benchmark,
  regression?: Regression,
): Profiler {
  if (recipe.profile) return { command: recipe.profile };
  const run = latest?.judgement.comparison.head;
  const key = regression?.isFunction ? undefined : regression?.key;
  const timed = run?.tables
    .find(({ section }) => section === 'benchmarks.timing')
    ?.entries.find((entry) => entry.key === key);
  const profiler = recipe.service
    ? undefined
    : defaultProfiler({
        command: recipe.command,
        build: recipe.build,
        cost,
        isInstalled: (program) => isInstalled(program, recipe),
        env: { ...process.env, ...recipe.env },
        rootFiles: namesIn(root),
        tool: run?.tool,
        entry: key === undefined ? undefined : { key, nanoseconds: timed?.metrics.avg },
      });
  if (profiler) return profiler;
  throw new InputError(
    `${BENCHMARKS_FILE}: benchmark \`${recipe.benchmark}\` has no \`profile\`, and no usual profiler fits it; write the command that profiles it into \`{out}\`, or pass --base and --head.`,
  );
}
