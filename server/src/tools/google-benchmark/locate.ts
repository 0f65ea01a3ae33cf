import { type CppCall, callsInCpp } from '../../source/cpp';
import { type Definition, named } from '../../source/definition';
import type { Locator, Query } from '../../source/query';

const REGISTRATION = /\b(?:BENCHMARK\w*|RegisterBenchmark)\s*\(/;

/** A macro or call that names a benchmark. */
export interface Registration extends Definition {
  readonly kind: 'google-benchmark';
  /** The name that results start with, without spaces. */
  readonly registered: string;
  /** The lists that `Arg` and `Args` give it, such as `8/64`. */
  readonly argumentLists: readonly string[];
  /** It only registers a fixture's benchmark, whose body is at another macro. */
  readonly hasBodyElsewhere: boolean;
}

export const locator: Locator = {
  language: 'cpp',
  scan: (text) => callsInCpp(text, REGISTRATION).flatMap((call) => registrationOf(call) ?? []),
  query: ({ origin }) => (origin?.kind === 'google-benchmark' ? benchmarkQuery(origin.name ?? '') : undefined),
};

const withoutSpaces = (text: string) => text.replace(/\s+/g, '');
const wordOf = (name: string) => /\w+/.exec(name)?.[0] ?? name;

function registrationOf({ callee, values, chain, extent }: CppCall): Registration | undefined {
  const renamed = chain.findLast((step) => step.callee === 'Name')?.values[0];
  const texts = values.map(({ text }) => text);
  const name = renamed ? stringOf(renamed.text) : nameGivenBy(callee, texts);
  const at = values[callee.endsWith('_F') ? 1 : 0];
  if (!name || !at) return undefined;
  const lists = chain
    .filter((step) => /^Args?$/.test(step.callee))
    .map((step) => step.values.map(({ text }) => text).join());
  const registered = withoutSpaces(name);
  return {
    kind: 'google-benchmark',
    word: wordOf(registered),
    name: at.span,
    extent,
    qualifier: `${callee} ${registered}`,
    registered,
    argumentLists: lists.map((list) => list.replace(/[{}\s]/g, '').replaceAll(',', '/')),
    hasBodyElsewhere: callee === 'BENCHMARK_REGISTER_F',
  };
}

/** As the library's macros spell it. */
function nameGivenBy(callee: string, values: readonly string[]): string | undefined {
  const [first = '', second, ...rest] = values;
  if (callee === 'RegisterBenchmark') return stringOf(first);
  if (callee === 'BENCHMARK') return values.join();
  if (/^BENCHMARK_(?:CAPTURE|NAMED|F|DEFINE_F|REGISTER_F)$/.test(callee)) return `${first}/${second}`;
  if (/^BENCHMARK_TEMPLATE\d?$/.test(callee)) return `${first}<${values.slice(1).join()}>`;
  if (/^BENCHMARK_TEMPLATE\d?(?:_DEFINE|_INSTANTIATE)?_F$/.test(callee)) return `${first}<${rest.join()}>/${second}`;
  const types = Number(/^BENCHMARK_TEMPLATE(\d)_CAPTURE$/.exec(callee)?.[1]);
  return types ? `${first}<${values.slice(1, 1 + types).join()}>/${values[1 + types]}` : undefined;
}

function stringOf(text: string): string | undefined {
  return /^"([^"\\]*)"$/.exec(text)?.[1];
}

/** Looks for the longest registered name that the result's starts with. Its arguments tell equal ones apart. */
function benchmarkQuery(reported: string): Query {
  const name = `${withoutSpaces(reported)}/`;
  const word = wordOf(name);
  return {
    language: 'cpp',
    subject: `the benchmark ${reported}`,
    words: [word],
    search: { marker: REGISTRATION, needles: [wordOf(reported)] },
    match: ({ definitions }) =>
      named<Registration>(definitions, 'google-benchmark', word).flatMap((definition) => {
        const { registered, argumentLists, hasBodyElsewhere } = definition;
        if (!name.startsWith(`${registered}/`)) return [];
        const hasArguments = argumentLists.some((list) => name.startsWith(`${registered}/${list}/`));
        return { definition, rank: registered.length + (hasBodyElsewhere ? -0.5 : hasArguments ? 0.25 : 0) };
      }),
  };
}
