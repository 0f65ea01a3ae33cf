import { named } from '../../source/definition';
import { baseClasses, type Member } from '../../source/members';
import type { Locator, Query } from '../../source/query';

const JMH_MARKER = /\bjmh\b|Bench/;
export const ANNOTATION = /^@(?:\w+\.)*Benchmark\b/;

export const locator: Locator = {
  language: 'java',
  query: ({ origin }) => (origin?.kind === 'jmh' ? methodQuery(origin.benchmark ?? '') : undefined),
};

/** Looks for a `@Benchmark` in its class, or else in a class that it inherits from. */
function methodQuery(benchmark: string): Query {
  const steps = benchmark.split(/[.$]/);
  const [owner = '', method = ''] = steps.slice(-2);
  const type = steps.slice(0, -1).join('.');
  const pathOf = ({ namespace, classes }: Member, ...own: string[]) =>
    [namespace, ...classes, ...own].filter(Boolean).join('.');
  return {
    language: 'java',
    subject: `the benchmark ${benchmark}`,
    words: [method],
    search: { marker: JMH_MARKER, needles: [owner, method] },
    match: ({ definitions, peers }) => {
      const classes = named<Member>(peers ?? [], 'class', owner).filter((each) => pathOf(each, owner) === type);
      const inherited = baseClasses(owner, classes[0]?.bases ?? [], peers ?? []);
      return named<Member>(definitions, 'method', method).flatMap((definition) => {
        const distance = !peers || pathOf(definition) === type ? 0 : inherited.get(definition.classes.at(-1) ?? '');
        const isBenchmark = definition.attributes.some((text) => ANNOTATION.test(text));
        return distance === undefined || !isBenchmark ? [] : { definition, rank: -distance };
      });
    },
  };
}
