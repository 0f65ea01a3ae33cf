import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../common/input-error';
import { someOf } from '../common/wording';
import { parseJson } from '../results/input/parse-json';
import type { Run } from '../results/model';
import { type BaselineFacts, factsOf } from '../results/stored/baseline';
import { readStoredRun } from '../results/stored/run';
import { baselineFolder } from './discovery';
import { namesIn, writeWhole } from './disk';
import { fileAtCommit, git } from './git';
import { labelOf } from './paths';
import { readResultPath } from './read-path';
import { topOf } from './root';

const BASELINE_FILE = 'baseline.json';

export interface Baseline {
  readonly run: Run;
  readonly facts: BaselineFacts;
}

/** Replaces the benchmark's baseline, and gives its path from the root. */
export function writeBaseline(root: string, benchmark: string, text: string): string {
  const folder = baselineFolder(root, benchmark);
  const others = namesIn(folder).filter((name) => name !== BASELINE_FILE && !/^\.|\.md$/i.test(name));
  if (others.length > 0) {
    throw new InputError(
      `${labelOf(root, folder)}: it holds ${someOf(others)}, which would be read with the baseline, so move them away first.`,
    );
  }
  const path = join(folder, BASELINE_FILE);
  writeWhole(root, path, text);
  return labelOf(root, path);
}

export function benchmarksWithBaseline(root: string): string[] {
  return namesIn(baselineFolder(root, '')).filter((name) => !/^\.|\.md$/i.test(name));
}

/** The benchmark that was asked for, else the only one that has a baseline, else `default`. */
export function benchmarkWithBaseline(root: string, asked: string | undefined): string {
  const saved = benchmarksWithBaseline(root);
  const benchmark = asked ?? (saved.length === 1 ? saved[0] : undefined) ?? 'default';
  if (existsSync(baselineFolder(root, benchmark))) return benchmark;
  const others = saved.length > 0 ? `, or choose ${someOf(saved)} with --benchmark` : '';
  throw new InputError(
    `hotpath/baselines/${benchmark}: there is no such baseline; make one with \`hotpath-lens baseline save\`${others}.`,
  );
}

export async function readBaseline(root: string, benchmark: string): Promise<Baseline> {
  const folder = baselineFolder(root, benchmark);
  const label = labelOf(root, folder);
  const run = await readResultPath(folder, { label });
  if (run.kind !== 'run') throw new InputError(`${label}: this is a whole comparison, so it cannot be a baseline.`);
  const path = join(folder, BASELINE_FILE);
  const stated = existsSync(path) ? factsOf(await parseJson(legacyHookDecode(readFileSync(path)))) : {};
  return { run, facts: { ...stated, commit: stated.commit ?? run.commit } };
}

interface BaselineVersion extends Baseline {
  /** Absent for the working tree's, when that is not committed. */
  readonly savedIn?: string;
}

/** Every version of a benchmark's baseline, oldest first. */
export async function baselineHistory(
  root: string,
  benchmark: string,
): Promise<{ versions: BaselineVersion[]; notes: string[] }> {
  const path = join(baselineFolder(root, benchmark), BASELINE_FILE);
  const label = labelOf(root, path);
  const shallow = await git(root, ['rev-parse', '--is-shallow-repository']);
  if (shallow.status !== 0)
    throw new InputError(`${label}: its history comes from git, and ${root} is in no repository.`);
  const notes = shallow.stdout.trim() === 'true' ? ['The clone is shallow, so earlier baselines may be missing.'] : [];

  const top = topOf(root);
  const versions: BaselineVersion[] = [];
  for (const { savedIn, file } of await commitsOf(top, 'HEAD', labelOf(top, path))) {
    const text = await fileAtCommit(root, savedIn, file);
    // The commit deleted it.
    if (text === undefined) continue;
    try {
      const json = await parseJson(text.trimStart());
      versions.push({ savedIn, run: await readStoredRun(json), facts: factsOf(json) });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The version in ${savedIn.slice(0, 7)} is left out: ${error.message}.`);
    }
  }
  const current = await readBaseline(root, benchmark);
  const contentOf = (version?: Baseline) => JSON.stringify([version?.facts.date, version?.run.tables]);
  if (contentOf(current) !== contentOf(versions.at(-1))) versions.push(current);
  return { versions, notes };
}

/**
 * The commits that changed a file, oldest first, each with the path that the file had there. `git log --follow` would
 * also list versions that a merge discarded.
 */
async function commitsOf(top: string, tip: string, file: string): Promise<{ savedIn: string; file: string }[]> {
  const { stdout } = await git(top, ['--literal-pathspecs', 'rev-list', '--topo-order', '--reverse', tip, '--', file]);
  const commits = stdout.split('\n').flatMap((savedIn) => (savedIn ? [{ savedIn, file }] : []));
  const [first, ...later] = commits;
  const earlier = first && (await movedFrom(top, first.savedIn, file));
  return earlier ? [...(await commitsOf(top, `${first.savedIn}^`, earlier)), ...later] : commits;
}

/** Baselines look much alike, so only an unchanged file counts as moved. */
async function movedFrom(top: string, commit: string, file: string): Promise<string | undefined> {
  const { stdout } = await git(top, ['diff-tree', '-r', '-z', '-M100%', '--diff-filter=R', '--name-status', commit]);
  return [...stdout.matchAll(/R100\0([^\0]+)\0([^\0]+)/g)].find((move) => move[2] === file)?.[1];
}
