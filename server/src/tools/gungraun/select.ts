import { allAttributed } from '../../source/rust/benchmarks';
import { CARGO_BENCH, cargoBench } from '../cargo-bench';
import type { Selector } from '../selector';
import { BENCHMARK_ATTRIBUTE } from './locate';

export const selector: Selector = {
  language: 'rust',
  program: CARGO_BENCH,
  benchmarksIn: ({ path, definitions }) =>
    allAttributed(definitions, BENCHMARK_ATTRIBUTE).map((definition) => ({
      name: definition.word,
      definition,
      invocation(project) {
        const { command, cwd } = cargoBench(path, project);
        // A wildcard pattern for the whole of `file::group::function::id`. Only a case has an id.
        const hasCases = definition.attributes.some((text) => /^#\[\s*bench(?:es)?\s*::/.test(text));
        return { cwd, command: [...command, `*::${definition.word}${hasCases ? '::*' : ''}`] };
      },
    })),
};
