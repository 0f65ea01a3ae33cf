import { posix } from 'node:path';
import { benchTargetAdvice, CARGO_MANIFEST, cargoBenchSuites } from '../cargo-setup';
import type { ProjectTree, Setup, Suite } from '../setup';

export const setup: Setup = {
  manifest: CARGO_MANIFEST,
  find: (project) =>
    cargoBenchSuites(project, {
      entryPoint: /\b(?:library|binary)_benchmark_groups\s*=/,
      options: [],
      isExact: true,
      sections: () => ['benchmarks.icount'],
    }).map((suite) => withRunner(project, suite)),
  example: {
    path: 'benches/sort.rs',
    needs: benchTargetAdvice('gungraun'),
    text: `use gungraun::{library_benchmark, library_benchmark_group, main};

#[library_benchmark]
fn sort() {
    std::hint::black_box(vec![3, 1, 2]).sort();
}

library_benchmark_group!(name = benches; benchmarks = sort);
main!(library_benchmark_groups = benches);
`,
  },
};

/** The runner is a program of its own, and must have the library's version. Gungraun was once called iai-callgrind. */
function withRunner(project: ProjectTree, suite: Suite): Suite {
  const lock = project.read(posix.join(suite.folder, 'Cargo.lock'));
  const [, locked, version] = /^name = "(gungraun|iai-callgrind)"\s+version = "([\w.+-]+)"/m.exec(lock) ?? [];
  const isOld = suite.sources.some((file) => project.read(file).includes('iai_callgrind'));
  const runner = `${locked ?? (isOld ? 'iai-callgrind' : 'gungraun')}-runner`;
  const install = ['cargo', 'install', runner, ...(version ? ['--version', version] : [])];
  const notes = project.hasProgram(runner) ? [] : [`Gungraun needs Valgrind, and \`${install.join(' ')}\`.`];
  return { ...suite, notes, ci: [...suite.ci, { run: install }] };
}
