import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { configuredSides, type ResultPath, readBenchmarksFile } from './benchmarks-file';
import { namesIn } from './disk';
import { labelOf } from './paths';
import { type Sides, sidesIn } from './sides';
import { stampOf } from './stamp';

export type { ResultPath };

/** Files that may hold one benchmark's results. Only reading them can tell. */
export interface Candidate extends Sides {
  readonly root: string;
  /** When its newest side was written. */
  readonly modified: number;
  /** Changes whenever one of its files does. */
  readonly signature: string;
}

export interface Listing {
  /** Newest first. */
  readonly candidates: readonly Candidate[];
  /** Where results were sought, from the root. */
  readonly searched: readonly string[];
  /** The benchmarks that `hotpath/benchmarks.toml` declares, whether their results exist or not. */
  readonly declared: readonly { benchmark: string; head?: ResultPath; bases: readonly ResultPath[] }[];
  /** Why `hotpath/benchmarks.toml` could not be used, as a sentence. */
  readonly failure?: string;
}

const LOOSE_FOLDERS = ['.hotpath', 'hotpath', 'target/hotpath'];

/** Looks in every place that results are kept, without reading any. */
export async function listCandidates(root: string): Promise<Listing> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  const configured = await Promise.all(benchmarks.map((entry) => configuredSides(root, entry)));
  const named = new Set(configured.flatMap(({ head, bases }) => [head?.path, ...bases.map(({ path }) => path)]));
  const runs = namesIn(join(root, '.hotpath')).filter((name) => !name.startsWith('.'));
  const found: Sides[] = [
    ...runs.flatMap((name) => sidesIn(join(root, '.hotpath', name), name)),
    ...LOOSE_FOLDERS.flatMap((folder) => sidesIn(join(root, folder))),
    ...sidesIn(root)
      .filter(({ head, bases }) => bases.length > 0 || /diff|comparison|hotpath/i.test(basename(head.path)))
      .map((sides) => ({ ...sides, expected: false })),
  ];
  const all: Sides[] = [
    ...configured.flatMap(({ benchmark, head, bases }) => (head ? [{ benchmark, head, bases, expected: true }] : [])),
    ...found
      .filter(({ head }) => !named.has(head.path))
      .map((sides) => {
        const entry = configured.find(({ benchmark }) => benchmark === sides.benchmark);
        return sides.bases.length === 0 && sides.expected && entry ? { ...sides, bases: entry.bases } : sides;
      }),
  ];
  const candidates = (await Promise.all(all.map((sides) => stamped(root, sides)))).filter(
    (candidate) => candidate !== undefined,
  );
  const searched = [
    ...configured.flatMap(({ head }) => (head ? [labelOf(root, head.path)] : [])),
    '.hotpath/<benchmark>/head',
    ...LOOSE_FOLDERS.map((folder) => `${folder}/*.json`),
    '*{diff,comparison,hotpath}*.json',
  ];
  return { candidates: candidates.sort((a, b) => b.modified - a.modified), searched, declared: configured, failure };
}

/** The candidate for paths that the user chose. It is made even when they do not exist, so that loading says so. */
export async function candidateFor(root: string, head: string, bases: readonly string[] = []): Promise<Candidate> {
  const path = resolve(head);
  const [, folder] = /^\.hotpath\/([^/]+)\/./.exec(labelOf(root, path)) ?? [];
  const sides = {
    benchmark: folder,
    head: { path },
    bases: bases.map((base) => ({ path: resolve(base) })),
    expected: true,
  };
  return (await stamped(root, sides)) ?? { ...sides, root, modified: 0, signature: '' };
}

export function baselineFolder(root: string, benchmark: string): string {
  return join(root, 'hotpath', 'baselines', benchmark);
}

async function stamped(root: string, sides: Sides): Promise<Candidate | undefined> {
  const committed = baselineFolder(root, sides.benchmark ?? '');
  const bases = sides.bases.length === 0 && existsSync(committed) ? [committed] : sides.bases.map(({ path }) => path);
  const paths = [...new Set([sides.head.path, ...bases])];
  const stamps = await Promise.all(paths.map(stampOf));
  const [head] = stamps;
  if (!head) return undefined;
  const signature = JSON.stringify([sides, stamps.map((stamp) => stamp?.signature)]);
  const modified = Math.max(...(sides.bases.length > 0 ? stamps : [head]).map((stamp) => stamp?.modified ?? 0));
  return { ...sides, root, modified, signature };
}

/** The candidate for files that the user chose, as they are now. */
export async function restamped(
  root: string,
  { head, bases, benchmark }: Pick<Candidate, 'head' | 'bases' | 'benchmark'>,
): Promise<Candidate> {
  const candidate = await candidateFor(
    root,
    head.path,
    bases.map(({ path }) => path),
  );
  return { ...candidate, bases, benchmark: benchmark ?? candidate.benchmark };
}
