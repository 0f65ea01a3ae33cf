import type { Locator, Query } from '../../source/query';
import { attributed } from '../../source/rust/benchmarks';

export const BENCH_ATTRIBUTE = /#\[\s*bench\s*\]/;

export const locator: Locator = {
  language: 'rust',
  query: ({ origin }) => (origin?.kind === 'libtest' ? benchmarkQuery(origin.path ?? '') : undefined),
};

/** The path starts below the crate, which the result does not name. */
function benchmarkQuery(path: string): Query {
  const word = path.split('::').at(-1) ?? '';
  return {
    language: 'rust',
    subject: `the benchmark ${path}`,
    words: [word],
    search: { marker: BENCH_ATTRIBUTE, needles: [word] },
    match: ({ definitions, modules }) => {
      const prefixes = modules.length > 0 ? modules.map((module) => `${module}::`.replace(/^.*?::/, '')) : [''];
      return attributed(definitions, word, BENCH_ATTRIBUTE)
        .filter(({ scope }) => prefixes.some((prefix) => prefix + scope.modules + word === path))
        .map((definition) => ({ definition, rank: 0 }));
    },
  };
}
