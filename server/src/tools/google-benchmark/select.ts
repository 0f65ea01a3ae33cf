import { InputError } from '../../common/input-error';
import type { Selector } from '../selector';
import type { Registration } from './locate';

/** Other libraries have a macro `BENCHMARK` too. */
const LIBRARY = /\bbenchmark::|\bbenchmark\/benchmark\.h\b/;
const REPLACED = /^--benchmark_(?:filter|repetitions)=/;

export const selector: Selector = {
  language: 'cpp',
  program: /--benchmark_/,
  benchmarksIn: ({ text, definitions }) =>
    (LIBRARY.test(text) ? definitions : [])
      .filter((each): each is Registration => each.kind === 'google-benchmark')
      .filter(({ hasBodyElsewhere }) => !hasBodyElsewhere)
      .map((definition) => ({
        name: definition.registered,
        definition,
        invocation({ root, command }) {
          if (command.length === 0) {
            throw new InputError(
              'Google Benchmark has no default command, so write a table in hotpath/benchmarks.toml with your `build` and `command = ["PROGRAM", "--benchmark_out={out}/benchmarks.json"]`.',
            );
          }
          const filter = `^${patternOf(definition.registered, text)}(/|$)`;
          const kept = command.filter((word) => !REPLACED.test(word));
          // The variable reaches a program that a shell starts.
          return { cwd: root, command: [...kept, `--benchmark_filter=${filter}`], env: { BENCHMARK_FILTER: filter } };
        },
      })),
};

/** The name keeps the spaces of the macro's arguments, and the regular expressions of two systems escape differently. */
function patternOf(registered: string, text: string): string {
  const isPlain = registered.split('/').every((part) => /^\w+$/.test(part) && text.includes(part));
  return isPlain ? registered : [...registered].map((each) => (/[\w<>,:/]/.test(each) ? each : '.')).join(' ?');
}
