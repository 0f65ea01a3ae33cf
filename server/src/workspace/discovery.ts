import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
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
  /** Changes whenever one of its files does. */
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
const LOOSE_FOLDERS = ['.hotpath', 'hotpath', 'target/hotpath'];

/** Looks in every place that results are kept, without reading any. */
export async function listResultSets(root: string): Promise<Listing> {
  const { benchmarks, failure } = await readBenchmarksFile(root);
  const configured = await Promise.all(benchmarks.map((entry) => configuredSides(root, entry)));
  const named = new Set(configured.flatMap(({ head, bases }) => [head?.path, ...bases.map(({ path }) => path)]));
  const runs = namesIn(join(root, '.hotpath')).filter((name) => !name.startsWith('.'));
  const found: SideFiles[] = [
    ...runs.flatMap((name) => sidesIn(join(root, '.hotpath', name), name)),
    ...LOOSE_FOLDERS.flatMap((folder) => sidesIn(join(root, folder))),
    ...sidesIn(root)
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
  const sets = (await Promise.all(all.map((sides) => stamped(root, sides)))).filter((set) => set !== undefined);
  const searched = [
    ...configured.flatMap(({ head }) => (head ? [labelOf(root, head.path)] : [])),
    '.hotpath/<benchmark>/head',
    ...LOOSE_FOLDERS.map((folder) => `${folder}/*.json`),
    '*{diff,comparison,hotpath}*.json',
  ];
  // Two heads may share a baseline that is newer than both.
  sets.sort((a, b) => b.modified - a.modified || (b.written[b.head.path] ?? 0) - (a.written[a.head.path] ?? 0));
  const used = new Set([
    ...named,
    ...found.flatMap(({ bases, unused = [] }) => [...bases.map(({ path }) => path), ...unused]),
  ]);
  const headless = [
    ...runs.flatMap((name) => baselinesIn(join(root, '.hotpath', name), name)),
    ...LOOSE_FOLDERS.flatMap((folder) => baselinesIn(join(root, folder))),
  ].filter(({ path }) => !used.has(path));
  const policies = ['hotpath', '.hotpath'].flatMap((folder) =>
    namesIn(join(root, folder)).flatMap((name) => (POLICY_LIKE.test(name) ? [join(root, folder, name)] : [])),
  );
  const signature = JSON.stringify([headless, policies, failure]);
  return { sets, searched, declared: configured, headless, policies, signature, failure };
}

/** The set for a head that the user chose. It is made even when that does not exist, so that loading says so. */
export async function resultSetFor(root: string, head: string): Promise<ResultSet> {
  const path = resolve(head);
  const [, folder] = /^\.hotpath\/([^/]+)\/./.exec(labelOf(root, path)) ?? [];
  const sides = {
    benchmark: folder,
    head: { path },
    bases: [],
    expected: true,
  };
  return (await stamped(root, sides)) ?? { ...sides, root, modified: 0, written: {}, signature: '' };
}

export function baselineFolder(root: string, benchmark: string): string {
  return join(root, 'hotpath', 'baselines', benchmark);
}

async function stamped(root: string, sides: SideFiles): Promise<ResultSet | undefined> {
  const own = [sides.head, ...sides.bases].map(({ path }) => path);
  // Results that are not in a benchmark's place may name any benchmark.
  const saved = (sides.benchmark === undefined ? namesIn(baselineFolder(root, '')) : [sides.benchmark])
    .map((benchmark) => baselineFolder(root, benchmark))
    .filter((folder) => existsSync(folder));
  const paths = [...new Set([...own, ...(sides.unused ?? []), ...saved])];
  const stamps = await Promise.all(paths.map(stampOf));
  if (!stamps[0]) return undefined;
  const failedRun = fileStamp(statsOf(failedRunFile(root, sides.benchmark ?? 'default')));
  const signature = JSON.stringify([sides, stamps.map((stamp) => stamp?.signature), failedRun]);
  const written = Object.fromEntries(paths.flatMap((path, at) => (stamps[at] ? [[path, stamps[at].modified]] : [])));
  return { ...sides, root, modified: Math.max(...own.map((path) => written[path] ?? 0)), written, signature };
}

/** The set for files that the user chose, as they are now. */
export async function restamped(set: ResultSet): Promise<ResultSet> {
  const { root, benchmark, head, bases, expected, exitCodes } = set;
  return (
    (await stamped(root, { benchmark, head, bases, expected, exitCodes })) ?? {
      ...set,
      modified: 0,
      written: {},
      signature: '',
    }
  );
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

const RESULT_ENDING = /\.(?:json|txt)$/;

/** Each JSON file of a folder and each text that is named as head, with the baselines that its name pairs it with. In a benchmark's folder, a side may be a folder. */
export function sidesIn(folder: string, benchmark?: string): SideFiles[] {
  const names = namesIn(folder).filter(
    (name) => !name.startsWith('.') && (RESULT_ENDING.test(name) || benchmark !== undefined),
  );
  const stemOf = (name: string) => name.replace(RESULT_ENDING, '');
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

function baselinesIn(folder: string, benchmark?: string): Listing['headless'] {
  const pattern = benchmark === undefined ? /^(?:[^.].*[-_])?base(?:line)?\.(?:json|txt)$/ : /^base(?:\.json|\.txt)?$/;
  return namesIn(folder).flatMap((name) => (pattern.test(name) ? [{ path: join(folder, name), benchmark }] : []));
}

export function isSameSide(one: ResultPath, other: ResultPath): boolean {
  return one.path === other.path && one.savedBaseline === other.savedBaseline;
}

/** Such as `target/criterion (main)`. */
export function sideLabel(folder: string, { path, savedBaseline }: ResultPath): string {
  return `${labelOf(folder, path)}${savedBaseline ? ` (${savedBaseline})` : ''}`;
}
