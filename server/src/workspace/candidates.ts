import { existsSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { configuredSides, type ResultPath, readBenchmarksFile } from './benchmarks-file';
import { labelOf } from './label';
import { namesIn } from './root';
import { stampOf } from './stamp';

export type { ResultPath };

/** Files that may hold one benchmark's results. Only reading them can tell. */
export interface Candidate {
  readonly root: string;
  /** Where the folder or `benchmarks.toml` names it. Otherwise the result may. */
  readonly benchmark?: string;
  /** A run, or a whole comparison. */
  readonly head: ResultPath;
  readonly bases: readonly ResultPath[];
  /** It was named as a result, so content that is none is an error and is not passed over. */
  readonly expected: boolean;
  readonly modified: number;
  /** Changes whenever one of its files does. */
  readonly signature: string;
}

export interface Listing {
  /** Newest first. */
  readonly candidates: readonly Candidate[];
  /** Where results were sought, from the root. */
  readonly searched: readonly string[];
  /** Why `hotpath/benchmarks.toml` could not be used, as a sentence. */
  readonly failure?: string;
}

type Sides = Omit<Candidate, 'root' | 'modified' | 'signature'>;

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
  return { candidates: candidates.sort((a, b) => b.modified - a.modified), searched, failure };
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

/** Each JSON file of a folder with the baselines that its name pairs it with. In a benchmark's folder, a side may be a folder. */
function sidesIn(folder: string, benchmark?: string): Sides[] {
  const names = namesIn(folder).filter(
    (name) => !name.startsWith('.') && (name.endsWith('.json') || benchmark !== undefined),
  );
  const side = /(?<=^|[-_.])(?:base-after|base|head)(?=\.json$|$)/;
  return names.flatMap((name) => {
    const role = side.exec(name)?.[0];
    // A baseline is never judged as if it were head.
    if (role === undefined ? !name.endsWith('.json') : role !== 'head') return [];
    const stem = name.replace(/\.json$/, '');
    const bases = (role ? ['base', 'base-after'] : []).flatMap((base) => {
      const other = stem.replace(side, base);
      const match = [other, `${other}.json`].find((each) => names.includes(each));
      return match ? [{ path: join(folder, match) }] : [];
    });
    return [{ benchmark, head: { path: join(folder, name) }, bases, expected: stem === 'head' }];
  });
}

async function stamped(root: string, sides: Sides): Promise<Candidate | undefined> {
  const committed = baselineFolder(root, sides.benchmark ?? '');
  const bases = sides.bases.length === 0 && existsSync(committed) ? [committed] : sides.bases.map(({ path }) => path);
  const paths = [...new Set([sides.head.path, ...bases])];
  const stamps = await Promise.all(paths.map(stampOf));
  const [head] = stamps;
  if (!head) return undefined;
  const signature = JSON.stringify([sides, stamps.map((stamp) => stamp?.signature)]);
  return { ...sides, root, modified: head.modified, signature };
}
