import { benchTargetAdvice, CARGO_MANIFEST, cargoBenchSuites } from '../cargo-setup';
import { lockFiles, nearest, type ProjectTree, type Setup, type Suite } from '../setup';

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
  const isOld = suite.sources.some((file) => project.read(file).includes('iai_callgrind'));
  const library = isOld ? 'iai-callgrind' : 'gungraun';
  const install = `cargo install ${library}-runner --version`;
  const lock = nearest(lockFiles(project, 'Cargo.lock'), `${suite.folder}/Cargo.toml`);
  const locked = new RegExp(`^name = "${library}"\\s+version = "([\\w.+-]+)"`, 'm').exec(
    lock ? project.read(lock) : '',
  );
  const note = `Gungraun needs Valgrind, and the runner of the library's version: \`${install} ${locked?.[1] ?? 'VERSION'}\`.`;
  // The workflow asks Cargo, so that it stays right when the library is updated.
  const script = `cargo fetch && ${install} "$(cargo pkgid ${library} | sed 's/.*@//')"`;
  return {
    ...suite,
    notes: project.hasProgram(`${library}-runner`) ? [] : [note],
    ci: [...suite.ci, { run: script, folder: suite.folder }],
  };
}
