// What the Rust tools share in running one benchmark: which Cargo target holds a file.
import { dirname, join, posix, relative, sep } from 'node:path';
import { InputError } from '../common/input-error';
import type { Definition } from '../source/definition';
import { type CargoTarget, readTargets } from '../source/rust/manifest';
import { type Invocation, type OutlinedFile, optionsIn, type Surroundings, splitAt } from './selector';

export const CARGO_BENCH = /\bcargo(?:\.exe)? (?:\S+ )*?(?:bench|criterion)\b/;

const CARGO_OPTIONS = {
  plain: /^(?:--(?:all-features|no-default-features|locked|offline|frozen))$/,
  valued: /^(?:-F|-Z|--(?:features|profile|target|config))$/,
};

interface CargoBench extends Invocation {
  /** The modules that the file is, below its crate. */
  readonly modules: readonly string[];
  /** What the table's command passes on to the tool. */
  readonly passed: readonly string[];
}

/** `cargo bench` for the one target that holds a file, up to the `--`. Other targets may refuse the tool's options. */
export function cargoBench(path: string, project: Surroundings): CargoBench {
  const [manifest] = project.findUp(/^Cargo\.toml$/);
  const cwd = dirname(manifest ?? path);
  const file = relative(cwd, path).replaceAll(sep, '/');
  const targets = readTargets(project.read(manifest ?? '') ?? '', (folder) => project.namesIn(join(cwd, folder)));
  const modulesIn = ({ root }: CargoTarget) =>
    posix
      .relative(posix.dirname(root), file)
      .replace(/(?:\/mod)?\.rs$/, '')
      .split('/');
  const declares = (target: CargoTarget) => {
    const [top = ''] = modulesIn(target);
    return /^\w+$/.test(top) && new RegExp(`\\bmod\\s+${top}\\b`).test(project.read(join(cwd, target.root)) ?? '');
  };
  const target = targets.find(({ root }) => root === file) ?? targets.find(declares);
  if (!target) throw new InputError(`${file}: no target in a Cargo.toml holds this file, so Cargo cannot run it.`);

  const [, words] = splitAt(project.command, /(?:^|[\\/])cargo(?:\.exe)?$/);
  const [own, passed] = words.includes('--') ? splitAt(words, /^--$/) : [words, []];
  const command = [
    'cargo',
    ...own.slice(0, 1).filter((word) => word.startsWith('+')),
    'bench',
    ...(target.kind === 'lib' ? ['--lib'] : [`--${target.kind}`, target.name]),
    ...(target.features.length > 0 ? ['--features', target.features.join(',')] : []),
    ...optionsIn(own, CARGO_OPTIONS),
    '--',
  ];
  return { command, cwd, passed, modules: target.root === file ? [] : modulesIn(target) };
}

/** Outside `benches/`, a benchmark usually stands beside the code that it measures. */
export function isOutsideBenches(path: string): boolean {
  return !path.split(sep).includes('benches');
}

export function isIgnored({ text }: OutlinedFile, { extent, name }: Definition): boolean {
  return /#\[\s*ignore\b/.test(text.slice(extent.start, name.start));
}
