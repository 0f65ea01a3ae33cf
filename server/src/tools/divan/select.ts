import { escapePattern } from '../../common/escape-pattern';
import { CARGO_BENCH, cargoBench, isIgnored, isOutsideBenches } from '../cargo-bench';
import { optionsIn, type Selector } from '../selector';
import type { DivanBench } from './locate';

const LENGTHS = { valued: /^--(?:sample-count|sample-size|min-time|max-time|threads|timer)$/ };

export const selector: Selector = {
  language: 'rust',
  program: CARGO_BENCH,
  benchmarksIn: (file) =>
    file.definitions
      .filter((each): each is DivanBench => each.kind === 'divan-bench')
      .filter((each) => !isIgnored(file, each))
      .map((definition) => ({
        name: definition.path,
        definition,
        isInline: isOutsideBenches(file.path),
        invocation(project) {
          const { command, cwd, modules, passed } = cargoBench(file.path, project);
          // Types and arguments follow the function in a path, so `--exact` would match none of its cases.
          const filter = `^[^:]+::${escapePattern([...modules, definition.path].join('::'))}(::|$)`;
          return { cwd, command: [...command, filter, ...optionsIn(passed, LENGTHS)] };
        },
      })),
};
