import { allAttributed } from '../../source/rust/benchmarks';
import { CARGO_BENCH, cargoBench, isIgnored, isOutsideBenches } from '../cargo-bench';
import type { Selector } from '../selector';
import { BENCH_ATTRIBUTE } from './locate';

export const selector: Selector = {
  language: 'rust',
  program: CARGO_BENCH,
  benchmarksIn: (file) =>
    // Divan's attribute can be imported under the same name.
    allAttributed(/\bdivan\b/.test(file.text) ? [] : file.definitions, BENCH_ATTRIBUTE)
      .filter((each) => !isIgnored(file, each))
      .map((definition) => {
        const name = definition.scope.modules + definition.word;
        return {
          name,
          definition,
          isInline: isOutsideBenches(file.path),
          invocation(project) {
            const { command, cwd, modules } = cargoBench(file.path, project);
            const hasToolchain = project.command.length + project.findUp(/^rust-toolchain(?:\.toml)?$/).length > 0;
            const toolchain = hasToolchain ? [] : ['+nightly'];
            return {
              cwd,
              command: [...command.toSpliced(1, 0, ...toolchain), '--exact', [...modules, name].join('::')],
            };
          },
        };
      }),
};
