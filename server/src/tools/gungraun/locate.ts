import type { Origin } from '../../results/model';
import type { Locator, Query } from '../../source/query';
import { attributed } from '../../source/rust/benchmarks';

export const BENCHMARK_ATTRIBUTE = /#\[[\w\s:]*\b(?:library|binary)_benchmark\b/;

export const locator: Locator = {
  language: 'rust',
  query: ({ origin }) => (origin?.kind === 'gungraun' ? benchmarkQuery(origin) : undefined),
};

/** The path is `file::group::function`, and a group is no module, so only the file and the function say where it is. */
function benchmarkQuery({ path = '', file = '' }: Origin): Query {
  const word = path.split('::').at(-1) ?? '';
  return {
    language: 'rust',
    subject: `the benchmark ${path}`,
    words: [word],
    location: { file, line: 0 },
    match: ({ definitions, reported }) =>
      attributed(reported ? definitions : [], word, BENCHMARK_ATTRIBUTE).map((definition) => ({ definition, rank: 0 })),
  };
}
