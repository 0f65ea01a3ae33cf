// `run --only`: one benchmark of a source file, measured alone on both sides.

import { join } from 'node:path';
import { benchmarkId } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import { type Notice, note, warning } from '../common/notice';
import { shown, someOf } from '../common/wording';
import type { Entry, Run } from '../results/model';
import { differsFrom } from '../source/changed';
import { targetOf } from '../source/target';
import { watchCode } from '../workspace/code-changes';
import { fileAtCommit } from '../workspace/git';
import { labelOf } from '../workspace/paths';
import { topOf } from '../workspace/root';
import { type Against, sameCode } from '../workspace/run/against';
import { type Commits, findCommits } from '../workspace/run/commits';
import { linkNodeModules } from '../workspace/run/node-modules';
import { isHarness, type Recipe } from '../workspace/run/recipe';
import { measureInRounds } from '../workspace/run/rounds';
import { type Progress, SideError, withSides } from '../workspace/run/side';
import { type SingleRun, saveSingle } from '../workspace/single-store';
import type { SourceIndex } from '../workspace/source';
import { ProjectSource, ResultLocator } from './locator';
import type { Benchmark } from './model';
import { policyFor, requireUsablePolicy } from './policies';
import type { Request } from './select';
import { judgeAlone, verdictOn } from './single-verdict';
import { benchmarksIn, type FoundBenchmark, recipeFor, type SingleChoices } from './source-benchmarks';

export interface SingleRequest extends SingleChoices, Against, Pick<Request, 'policy'> {
  /** `FILE:NAME` or `FILE:LINE`, from the working directory. */
  readonly only: string;
}

const NODE_MANIFEST = /(?:^|\/)(?:package(?:-lock)?\.json|yarn\.lock|pnpm-lock\.yaml)$/;

/** Measures in rounds, and keeps the result for the code lens alone: it is no latest result, and no history. */
export async function runSingle(root: string, request: SingleRequest, progress: Progress): Promise<Benchmark> {
  const source = new ProjectSource(root, topOf(root));
  const found = await findBenchmark(source.index, request.only);
  const { against } = request;
  const commits = await findCommits(root, against, request.exact ?? false);
  const { needsNodeModules, ...own } = await recipeFor(root, found, request);
  const { benchmark } = own;
  requireUsablePolicy(root, benchmark, request.policy);
  const gateOf = (head: Run) => policyFor({ root, benchmark, head, explicit: request.policy });
  const { isNew, notices } = await reviewBaseline(root, found, own, commits);
  const recipe = isNew ? { ...own, harness: [...own.harness, found.file.path] } : own;
  notices.push(...sameCode(recipe, commits, against), ...(needsNodeModules ? sharedPackages(commits) : []));
  for (const { message } of notices) progress.onWarning(message);

  const { repository, base: commit } = commits;
  const codeAfter = await watchCode(repository, commit);
  const ownEntries = entryFilter(source.index, found);
  progress.onStep(`Measuring ${shown(found.name)} alone, with \`${recipe.command.join(' ')}\``);
  const { base, head } = await withSides(root, recipe, progress, async (sides) => {
    const trees = { base: await sides.checkOut(commit), head: sides.workingTree };
    if (needsNodeModules) await linkNodeModules(repository, trees.base.tree);
    const runs = await measureInRounds(recipe, {
      measure: async (side, round) => ownEntries(await trees[side].measure(join(sides.scratch, side, String(round)))),
      judge: (comparison) => judgeAlone(comparison, gateOf(comparison.head)).judgement,
      onStep: progress.onStep,
    });
    notices.push(...(await sides.notices()));
    return runs;
  }).catch((error: unknown) => {
    if (!(isNew && error instanceof SideError && error.neverWorked)) throw error;
    throw new InputError(`${shown(found.name)} is new, and ${shown(against)} cannot run it. ${error.message}`);
  });

  const { changes, notices: edits } = await codeAfter();
  const single: SingleRun = {
    name: found.name,
    benchmark,
    against,
    commit,
    changes,
    notices: [...notices, ...edits],
    base: { ...base, commit },
    head: { ...head, commit: commits.head, uncommitted: commits.uncommitted || undefined },
  };
  saveSingle(root, found.file.path, single);
  const { judgement, policy } = verdictOn(single, gateOf(head));
  return {
    id: benchmarkId(root, benchmark),
    name: benchmark,
    root,
    judgement,
    policy,
    dialect: 'gate',
    paths: [],
    sides: [],
    notices: [],
    modified: Date.now(),
    opened: false,
    source: new ResultLocator(source, judgement.comparison, {}),
  };
}

async function findBenchmark(index: SourceIndex, only: string): Promise<FoundBenchmark> {
  const [, path, which] = /^(.+?\.\w+)(?:::?(.+))?$/s.exec(only) ?? [];
  if (path === undefined) throw new InputError(`--only: write FILE:NAME or FILE:LINE, and not ${shown(only)}.`);
  const file = index.file(path);
  if (!file) throw new InputError(`${path}: there is no such file in this repository.`);
  const all = await benchmarksIn(file);
  if (all.length === 0) throw new InputError(`${path}: it holds no benchmark that can be measured alone.`);
  const line = Number(which) - 1;
  const isOnLine = ({ definition: { extent } }: FoundBenchmark) =>
    file.pointAt(extent.start).line <= line && line <= file.pointAt(extent.end).line;
  const found = all.find(({ name }) => name === (which ?? (all.length === 1 && name))) ?? all.findLast(isOnLine);
  if (found) return found;
  const names = all.map(({ name }) => name);
  throw new InputError(`${only}: this names no benchmark; after the colon, write one of ${someOf(names, 10)}.`);
}

/** Each side runs its own text of the benchmark, unless that is harness. A baseline that has none gets the file. */
async function reviewBaseline(
  root: string,
  { file, name, definition, isInline }: FoundBenchmark,
  recipe: Recipe,
  { base }: Commits,
): Promise<{ isNew: boolean; notices: Notice[] }> {
  if (isHarness(recipe, file.path)) return { isNew: false, notices: [] };
  const label = shown(labelOf(root, file.path));
  const earlier = file.withText((await fileAtCommit(root, base, file.path)) ?? '');
  if ((await benchmarksIn(earlier)).some((each) => each.name === name)) {
    const message = `${shown(name)} itself was edited, so the sides may do different work. To run your version on both, list ${label} in \`harness\`.`;
    const isEdited = (await differsFrom(earlier, file, definition)) === 'yes';
    return { isNew: false, notices: isEdited ? [warning('unlike-work', message)] : [] };
  }
  const lacks = `The baseline ${base.slice(0, 7)} does not have ${shown(name)}`;
  if (isInline)
    throw new InputError(`${lacks}, and ${label} holds the code under test too. Commit the benchmark first.`);
  const message = `${lacks}, so both sides use the working tree's ${label}. Other changes in that file are not compared.`;
  return { isNew: true, notices: [note('copied-benchmark', message)] };
}

function sharedPackages({ changed }: Commits): Notice[] {
  const manifests = changed.filter((file) => NODE_MANIFEST.test(file));
  const message = `Both sides use the working tree's \`node_modules\`, so a change of packages in ${someOf(manifests)} is not measured. Install each side's own in \`build\`.`;
  return manifests.length > 0 ? [warning('same-code', message)] : [];
}

/** Some filters cannot be exact, so entries that are written elsewhere are dropped. */
function entryFilter(index: SourceIndex, { file, name, definition }: FoundBenchmark): (run: Run) => Promise<Run> {
  const isOwn = new Map<string, boolean>();
  async function learn(entry: Entry): Promise<void> {
    const { place } = await index.locate(targetOf('benchmarks', entry));
    // The file may be edited while the rounds go on, so its benchmark is sought again.
    const now = index.file(file.path);
    const { extent } = (now && (await benchmarksIn(now)).find((each) => each.name === name)?.definition) ?? definition;
    const isWithin = (offset: number) => extent.start <= offset && offset < extent.end;
    isOwn.set(entry.key, !place || (place.path === file.path && isWithin(place.name.start.offset)));
  }
  return async (run) => {
    for (const entry of run.tables.flatMap(({ entries }) => entries)) if (!isOwn.has(entry.key)) await learn(entry);
    const tables = run.tables.map((table) => ({
      ...table,
      entries: table.entries.filter(({ key }) => isOwn.get(key)),
    }));
    if (tables.some(({ entries }) => entries.length > 0)) return { ...run, tables };
    throw new InputError(`The command measured ${someOf([...isOwn.keys()])}, and not ${shown(name)}.`);
  };
}
