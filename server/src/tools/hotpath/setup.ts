import { someOf } from '../../common/wording';
import { at } from '../../results/input/json';
import type { CargoTarget } from '../../source/rust/manifest';
import {
  CARGO_MANIFEST,
  type CargoPackage,
  cargoPackages,
  dependsOn,
  INSTALL_VALGRIND,
  packageFlags,
} from '../cargo-setup';
import type { ProjectTree, Setup, Suite } from '../setup';

/** What starts the profiler, and writes a report when the program ends. */
const GUARD = /\bhotpath::main\b|GuardBuilder::new\(/;

export const setup: Setup = {
  manifest: CARGO_MANIFEST,
  find: (project) =>
    cargoPackages(project).flatMap((each) => (dependsOn(each, 'hotpath') ? suitesOf(project, each) : [])),
  example: {
    path: 'examples/benchmark.rs',
    needs: 'Run `cargo add hotpath`, and put `#[hotpath::measure]` on each function to watch.',
    text: `#[hotpath::measure]
fn sort() {
    std::hint::black_box(vec![3, 1, 2]).sort();
}

#[hotpath::main]
fn main() {
    (0..1000).for_each(|_| sort());
}
`,
  },
};

/** A benchmark is one profiled program. Of several, one that is named as a benchmark is taken. */
function suitesOf(project: ProjectTree, crate: CargoPackage): Suite[] {
  const isNamed = ({ root }: CargoTarget) => Number(/bench|perf/i.test(root));
  const [target, ...others] = crate.targets
    .filter(({ kind, root }) => (kind === 'bin' || kind === 'example') && GUARD.test(project.read(root)))
    .sort((a, b) => isNamed(b) - isNamed(a));
  if (!target) return [];
  const declares = (feature: string) => at(crate.manifest, 'features', feature) !== undefined;
  const features = [
    ...['hotpath', 'hotpath-alloc'].map((feature) => (declares(feature) ? feature : `hotpath/${feature}`)),
    // It makes the values exact, and older versions lack it.
    ...['hotpath-cloud'].filter(declares),
    ...target.features,
  ];
  const command = [
    ...['cargo', 'run', '--release', ...packageFlags([crate], crate.workspace)],
    ...[`--${target.kind}`, target.name, '--features', [...new Set(features)].join(',')],
  ];
  const notes = [
    `\`${target.name}\` must end by itself, and do the same work each time. If it needs arguments, add them to \`command\`.`,
    ...(others.length > 0
      ? [`These use hotpath too, but were not added to benchmarks.toml: ${someOf(others.map(({ name }) => name))}.`]
      : []),
  ];
  // A program that measures functions of its own is code under test.
  const isHarness = target.kind === 'example' && !/\bhotpath::measure/.test(project.read(target.root));
  return [
    {
      folder: crate.folder,
      sources: [target.root],
      table: { command, harness: isHarness ? [target.root] : [], isExact: true },
      sections: ['functions.alloc', 'functions.timing'],
      notes,
      ci: INSTALL_VALGRIND,
    },
  ];
}
