import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type ConfiguredSides, configuredSides, type ResultPath, readBenchmarksFile } from './benchmarks-file';
import { fileStamp, namesIn, statsOf } from './disk';
import { labelOf } from './paths';
import { failedRunFile, RUN_RECORD } from './run-record';
import { stampOf } from './stamp';

export type { ResultPath };

/** Files that may hold one benchmark's results. Only reading them can tell. */
export interface ResultSet extends SideFiles {
  readonly root: string;
  /** When its newest side was written. */
  readonly modified: number;
  /** When each side was written, and each baseline that it passes over, by path. */
  readonly written: Readonly<Record<string, number>>;
  /** Changes whenever one of its files does. Empty when head is not there. */
  readonly signature: string;
}

export interface Listing {
  /** Newest first. */
  readonly sets: readonly ResultSet[];
  /** Where results were sought, from the root. */
  readonly searched: readonly string[];
  /** The benchmarks that `hotpath/benchmarks.toml` declares, whether their results exist or not. */
  readonly declared: readonly ConfiguredSides[];
  /** Files that are named as a baseline, and have no head. */
  readonly headless: readonly { readonly path: string; readonly benchmark?: string }[];
  /** Files whose names suggest a policy or a gate, whether they are read as one or not. */
  readonly policies: readonly string[];
  /** Changes whenever anything here does, but for the sets' own files. */
  readonly signature: string;
  /** Why `hotpath/benchmarks.toml` could not be used, as a sentence. */
  readonly failure?: string;
}

const POLICY_LIKE =
  /^(?![.#])(?:.*[-_. ])?(?:polic(?:y|ies)|gates?)(?:[-_ ].*)?\.(?:toml(?:\.txt|\.toml)?|tml|ya?ml)$/i;

/** Looks in every place that results are kept, without reading any. */
export async function listResultSets(root: string): Promise<Listing> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  const configured = await Promise.all(benchmarks.map((entry) => configuredSides(root, entry)));
  const named = new Set(configured.flatMap(({ head, bases }) => [head?.path, ...bases.map(({ path }) => path)]));
  const [local, shared] = [folderAt(join(root, '.hotpath')), folderAt(join(root, 'hotpath'))];
  const loose = [local, shared, folderAt(join(root, 'target', 'hotpath'))];
  const folders = [...local.names.map((name) => folderAt(join(local.path, name), name)), ...loose];
  const found: SideFiles[] = [
    ...folders.flatMap(sidesIn),
    ...sidesIn(folderAt(root))
      .filter(({ head, bases }) => bases.length > 0 || /diff|comparison|hotpath/i.test(basename(head.path)))
      .map((sides) => ({ ...sides, expected: false })),
  ];
  const all: SideFiles[] = [
    ...configured.flatMap(({ head, ...entry }) => (head ? [{ ...entry, head, expected: true }] : [])),
    ...found
      .filter(({ head }) => !named.has(head.path))
      .map((sides) => {
        const entry = configured.find(({ benchmark }) => benchmark === sides.benchmark);
        // A run that measured head alone means no other baseline.
        const lacksBases = sides.bases.length === 0 && !existsSync(join(dirname(sides.head.path), RUN_RECORD));
        const bases = lacksBases && sides.expected && entry ? entry.bases : sides.bases;
        return { ...sides, bases, exitCodes: entry?.exitCodes };
      }),
  ];
  const stamp = stamper(root);
  const sets = (await Promise.all(all.map(stamp))).filter(({ signature }) => signature !== '');
  const searched = [
    ...configured.flatMap(({ head }) => (head ? [labelOf(root, head.path)] : [])),
    '.hotpath/<benchmark>/head',
    ...loose.map(({ path }) => `${labelOf(root, path)}/*.json`),
    '*{diff,comparison,hotpath}*.json',
  ];
  // Two heads may share a baseline that is newer than both.
  sets.sort((a, b) => b.modified - a.modified || (b.written[b.head.path] ?? 0) - (a.written[a.head.path] ?? 0));
  const used = new Set([
    ...named,
    ...found.flatMap(({ bases, unused = [] }) => [...bases.map(({ path }) => path), ...unused]),
  ]);
  const headless = folders.flatMap(baselinesIn).filter(({ path }) => !used.has(path));
  const policies = [shared, local].flatMap(({ path, names }) =>
    names.flatMap((name) => (POLICY_LIKE.test(name) ? [join(path, name)] : [])),
  );
  const signature = JSON.stringify([headless, policies, failure]);
  return { sets, searched, declared: configured, headless, policies, signature, failure };
}

/** The set for files that the user chose, as they are now. It is made even when head is missing, so that loading says so. */
export function chosenSet(
  root: string,
  { benchmark, head, bases, exitCodes }: Pick<SideFiles, 'benchmark' | 'head' | 'bases' | 'exitCodes'>,
): Promise<ResultSet> {
  return stamper(root)({ benchmark, head, bases, exitCodes, expected: true });
}

/** The benchmark in whose folder under `.hotpath/` a path lies. */
export function benchmarkAround(root: string, path: string): string | undefined {
  return /^\.hotpath\/([^/]+)\/./.exec(labelOf(root, path))?.[1];
}

export function baselineFolder(root: string, benchmark: string): string {
  return join(root, 'hotpath', 'baselines', benchmark);
}

/** Sets share their baselines, so what it gives looks at each path only once. */
function stamper(root: string): (sides: SideFiles) => Promise<ResultSet> {
  const withBaseline = namesIn(baselineFolder(root, ''));
  const known = new Map<string, ReturnType<typeof stampOf>>();
  const stampOnce = (path: string) => known.get(path) ?? known.set(path, stampOf(path)).get(path);
  return async (sides) => {
    const own = [sides.head, ...sides.bases].map(({ path }) => path);
    // Results that are not in a benchmark's place may name any benchmark.
    const saved = withBaseline.filter((name) => name === (sides.benchmark ?? name));
    const paths = [...new Set([...own, ...(sides.unused ?? []), ...saved.map((name) => baselineFolder(root, name))])];
    const stamps = await Promise.all(paths.map(stampOnce));
    if (!stamps[0]) return { ...sides, root, modified: 0, written: {}, signature: '' };
    const failedRun = fileStamp(statsOf(failedRunFile(root, sides.benchmark ?? 'default')));
    const signature = JSON.stringify([sides, stamps.map((stamp) => stamp?.signature), failedRun]);
    const written = Object.fromEntries(paths.flatMap((path, at) => (stamps[at] ? [[path, stamps[at].modified]] : [])));
    return { ...sides, root, modified: Math.max(...own.map((path) => written[path] ?? 0)), written, signature };
  };
}

/** The files of one result, as their names tell. */
export interface SideFiles extends Pick<ConfiguredSides, 'exitCodes'> {
  /** Where the folder or `benchmarks.toml` names it. Otherwise the result may. */
  readonly benchmark?: string;
  /** A run, or a whole comparison. */
  readonly head: ResultPath;
  readonly bases: readonly ResultPath[];
  /** Other files that are named as its baseline. */
  readonly unused?: readonly string[];
  /** It was named as a result, so content that is none is an error and is not passed over. */
  readonly expected: boolean;
  /** Its name or place says that it is not head, so it counts only if it is a whole comparison. */
  readonly comparisonOnly?: boolean;
}

const ROLE = /(?<=^|[-_.])(?:base-after|baseline|base|head|current)$/;

const RESULT_ENDING = /\.(?:json|ndjson|jsonl|s?qlog|txt)(?:\.gz|\.zst)?$/;

/** A folder that may hold results, without its hidden files. */
interface Folder {
  readonly path: string;
  readonly names: readonly string[];
  /** Set for a benchmark's own folder, in which a side may be a folder too. */
  readonly benchmark?: string;
}

export function folderAt(path: string, benchmark?: string): Folder {
  return { path, benchmark, names: namesIn(path).filter((name) => !name.startsWith('.')) };
}

/** Each JSON file and whatever is named as head, with the baselines that its name pairs it with. */
export function sidesIn({ path: folder, names: all, benchmark }: Folder): SideFiles[] {
  const names = all.filter((name) => RESULT_ENDING.test(name) || benchmark !== undefined);
  const byStem = new Map(names.toReversed().map((name) => [stemOf(name), join(folder, name)]));
  const heads = names.flatMap((name): SideFiles[] => {
    const stem = stemOf(name);
    const role = ROLE.exec(stem)?.[0];
    const head = { path: join(folder, name) };
    if (role !== 'head' && role !== 'current') {
      const comparisonOnly = role !== undefined || benchmark !== undefined;
      return name.endsWith('.json') && stem !== role
        ? [{ benchmark, head, bases: [], expected: false, comparisonOnly }]
        : [];
    }
    const sibling = (other: string) => {
      const alike = stem.replace(ROLE, other) + name.slice(stem.length);
      return names.includes(alike) ? join(folder, alike) : byStem.get(stemOf(alike));
    };
    const after = sibling('base-after');
    // A second baseline without the first means that the first is missing, which loading reports.
    const first = sibling('base') ?? sibling('baseline') ?? (after && join(folder, stem.replace(ROLE, 'base')));
    const bases = [first, after].flatMap((path) => (path ? [{ path }] : []));
    const unused = names
      .filter((other) => ['base', 'baseline'].some((base) => stemOf(other) === stem.replace(ROLE, base)))
      .map((other) => join(folder, other))
      .filter((path) => path !== first);
    return [{ benchmark, head, bases, unused, expected: stem === 'head' }];
  });
  const taken = new Set(heads.flatMap(({ bases }) => bases.map(({ path }) => path)));
  return heads.filter(({ head }) => !taken.has(head.path));
}

function baselinesIn({ path, names, benchmark }: Folder): Listing['headless'] {
  const isBaseline = (name: string) =>
    benchmark === undefined
      ? RESULT_ENDING.test(name) && /(?:^|[-_])base(?:line)?$/.test(stemOf(name))
      : stemOf(name) === 'base';
  return names.filter(isBaseline).map((name) => ({ path: join(path, name), benchmark }));
}

function stemOf(name: string): string {
  return name.replace(RESULT_ENDING, '');
}

export function isSameSide(one: ResultPath, other: ResultPath): boolean {
  return one.path === other.path && one.savedBaseline === other.savedBaseline;
}

/** Such as `target/criterion (main)`. */
export function sideLabel(folder: string, { path, savedBaseline }: ResultPath): string {
  return `${labelOf(folder, path)}${savedBaseline ? ` (${savedBaseline})` : ''}`;
}
