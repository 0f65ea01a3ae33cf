// What the Rust tools share in setting a project up: its packages, and the command for a harness's bench targets.
import { posix } from 'node:path';
import { groupBy } from '../common/group-by';
import { at, isObject } from '../results/input/json';
import { type CargoTarget, readTargets } from '../source/rust/manifest';
import { type CiStep, filesNamed, isUnder, type ProjectTree, type Suite } from './setup';

export const CARGO_MANIFEST = /^Cargo\.toml$/;

/** A runner has Rust already. `explain` profiles with Valgrind. */
export const INSTALL_VALGRIND: readonly CiStep[] = [
  { run: ['sudo', 'apt-get', 'update'] },
  { run: ['sudo', 'apt-get', 'install', '--yes', 'valgrind'] },
];

export interface CargoPackage {
  readonly name: string;
  readonly folder: string;
  readonly manifest: unknown;
  /** Their files are named from the project's root. */
  readonly targets: readonly CargoTarget[];
  /** The folder in which Cargo finds it by name: the root for a member of the root's workspace, else its own. */
  readonly workspace: string;
}

export function cargoPackages(project: ProjectTree): CargoPackage[] {
  const workspace = at(project.data('Cargo.toml'), 'workspace');
  const excluded = [at(workspace, 'exclude')].flat().map((path) => posix.join(String(path), '.'));
  return filesNamed(project, CARGO_MANIFEST).flatMap((path) => {
    const [folder, manifest] = [posix.dirname(path), project.data(path)];
    const name = at(manifest, 'package', 'name');
    if (typeof name !== 'string') return [];
    const targets = readTargets(project.read(path), (inner) => namesIn(project, posix.join(folder, inner)))
      .map((target) => ({ ...target, root: posix.join(folder, target.root) }))
      .filter(({ root }) => project.exists(root));
    const isMember = workspace && !at(manifest, 'workspace') && !excluded.some((each) => isUnder(each, path));
    return { name, folder, manifest, targets, workspace: isMember ? '.' : folder };
  });
}

function namesIn({ files }: ProjectTree, folder: string): string[] {
  const names = files.flatMap((file) => (isUnder(folder, file) ? file.slice(folder.length + 1).split('/', 1) : []));
  return [...new Set(names)];
}

export function dependsOn({ manifest }: CargoPackage, crate: string): boolean {
  const platforms = at(manifest, 'target');
  return [manifest, ...(isObject(platforms) ? Object.values(platforms) : [])].some((table) =>
    ['dependencies', 'dev-dependencies'].some((kind) => at(table, kind, crate) !== undefined),
  );
}

/** The flags that make Cargo, started in the root, work on these packages of one workspace. */
export function packageFlags(packages: readonly CargoPackage[], workspace: string): string[] {
  if (workspace !== '.') return ['--manifest-path', `${workspace}/Cargo.toml`];
  const isDefault = ({ folder, manifest }: CargoPackage) =>
    folder === '.' && !at(manifest, 'workspace', 'default-members');
  return packages.every(isDefault) ? [] : packages.flatMap(({ name }) => ['--package', name]);
}

interface Harness {
  /** Matches the top file of a bench target that uses it. */
  readonly entryPoint: RegExp;
  /** Passed to each bench target. */
  readonly options: readonly string[];
  readonly isExact?: boolean;
  sections(sourceText: string): string[];
}

/** One suite for each workspace. It names its bench targets, since the other targets refuse a harness's options. */
export function cargoBenchSuites(project: ProjectTree, harness: Harness): Suite[] {
  const benchesOf = ({ targets }: CargoPackage) => targets.filter(({ kind }) => kind === 'bench');
  const isOwn = ({ root }: CargoTarget) => harness.entryPoint.test(project.read(root));
  const users = cargoPackages(project).filter((each) => benchesOf(each).some(isOwn));
  return [...groupBy(users, ({ workspace }) => workspace)].map(([folder, packages]) => {
    const benches = packages.flatMap(benchesOf);
    const own = benches.filter(isOwn);
    const features = packages.flatMap((each) =>
      benchesOf(each)
        .filter(isOwn)
        .flatMap((target) => target.features)
        .map((feature) => (packages.length === 1 || feature.includes('/') ? feature : `${each.name}/${feature}`)),
    );
    // With a pattern, a target that is added later is measured too.
    const names = own.length === benches.length ? ['*'] : own.map(({ name }) => name);
    const command = [
      ...['cargo', 'bench', ...packageFlags(packages, folder)],
      ...names.flatMap((name) => ['--bench', name]),
      ...(features.length > 0 ? ['--features', [...new Set(features)].join(',')] : []),
      ...(harness.options.length > 0 ? ['--', ...harness.options] : []),
    ];
    const sources = own.map(({ root }) => root);
    const folders = packages.map((each) => posix.join(each.folder, 'benches'));
    const holdsBenchesAlone = (path: string) =>
      sources.some((file) => isUnder(path, file)) &&
      !packages.some(({ targets }) => targets.some(({ kind, root }) => kind === 'lib' && isUnder(path, root)));
    // The whole folder would give the baseline each target that is added later, but not its table in Cargo.toml.
    const copied = folders
      .filter(holdsBenchesAlone)
      .flatMap((path) => namesIn(project, path).map((name) => `${path}/${name}`))
      .filter((path) => !benches.some((target) => target.root === path && !isOwn(target)));
    return {
      folder,
      sources,
      table: { command, harness: copied, isExact: harness.isExact },
      sections: harness.sections(sources.map(project.read).join('\n')),
      ci: INSTALL_VALGRIND,
    };
  });
}

/** What a first bench target takes besides its file. */
export function benchTargetAdvice(crate: string): string {
  return `Run \`cargo add --dev ${crate}\`, and give Cargo.toml a \`[[bench]]\` table with \`name = "sort"\` and \`harness = false\`.`;
}
