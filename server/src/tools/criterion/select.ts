import { escapePattern } from '../../common/escape-pattern';
import type { Span } from '../../common/span';
import type { Definition } from '../../source/definition';
import { CARGO_BENCH, cargoBench, isOutsideBenches } from '../cargo-bench';
import { type OutlinedFile, optionsIn, type Selector, type SourceBenchmark } from '../selector';
import type { CriterionName } from './locate';

const TIMING = { valued: /^--(?:warm-up-time|measurement-time|sample-size)$/ };
/** Criterion's own 8 seconds a case are for a single run. Several short rounds say more. */
const SHORT = ['--warm-up-time', '1', '--measurement-time', '2'];

export const selector: Selector = {
  language: 'rust',
  program: CARGO_BENCH,
  benchmarksIn(file) {
    const names = file.definitions.filter((each): each is CriterionName => each.kind === 'criterion-name');
    return names.flatMap((name) => {
      if (name.role === 'function') return functionBenchmark(file, name);
      // Cases whose names are computed have no line of their own, so their group stands for them.
      const next = names.find((other) => other.role === 'group' && other.name.start > name.name.start);
      const span = { start: name.name.start, end: Math.min(name.extent.end, next?.name.start ?? name.extent.end) };
      const calls = textOf(file, span).match(/^(?!\s*\/\/).*\.\s*bench_(?:function|with_input)\b/gm) ?? [];
      const spelt = names.filter((other) => other.role === 'function' && holds(span, other));
      const hasOthers = spelt.length === 0 || calls.length > spelt.length;
      return hasOthers ? benchmarkOf(file, name, `${name.literal}/*`, `^${escapePattern(name.literal)}/`) : [];
    });
  },
};

function functionBenchmark(file: OutlinedFile, name: CriterionName): SourceBenchmark {
  const { group, literal, takesParameter } = name;
  const holder = file.definitions.findLast((each) => each.kind === 'function' && holds(each.extent, name));
  const isHandedGroup = holder !== undefined && textOf(file, holder.extent).includes('BenchmarkGroup');
  const hasUnknownGroup = group === '' || (group === undefined && isHandedGroup);
  const id = group ? `${group}/${literal}` : literal;
  const filter = `${hasUnknownGroup ? '/' : '^'}${escapePattern(id)}${takesParameter ? '(/|$)' : '$'}`;
  return benchmarkOf(file, name, hasUnknownGroup ? `*/${id}` : id, filter);
}

/** The filter is a regular expression, which Criterion seeks anywhere in `group/function/parameter`. */
function benchmarkOf({ path }: OutlinedFile, definition: Definition, name: string, filter: string): SourceBenchmark {
  return {
    name,
    definition,
    isInline: isOutsideBenches(path),
    invocation(project) {
      const { command, cwd, passed } = cargoBench(path, project);
      const timing = optionsIn(passed, TIMING);
      return { cwd, command: [...command, filter, '--noplot', ...(timing.length > 0 ? timing : SHORT)] };
    },
  };
}

function holds({ start, end }: Span, { name }: Definition): boolean {
  return start <= name.start && name.end <= end;
}

function textOf({ text }: OutlinedFile, { start, end }: Span): string {
  return text.slice(start, end);
}
