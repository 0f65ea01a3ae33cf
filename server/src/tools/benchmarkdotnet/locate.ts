import type { Origin } from '../../results/model';
import { named } from '../../source/definition';
import { baseClasses, className, type Member } from '../../source/members';
import type { Locator, Query } from '../../source/query';

const BENCHMARK_MARKER = /Bench/;

export const locator: Locator = {
  language: 'csharp',
  query: ({ origin }) => (origin?.kind === 'csharp' ? methodQuery(origin) : undefined),
};

/** Looks for a method in its class, which may be partial, or else in a class that it inherits from. */
function methodQuery({ namespace, type = '', method = '' }: Origin): Query {
  const owner = className(type);
  const inNamespace = (member: Member) => namespace === undefined || member.namespace === namespace;
  return {
    language: 'csharp',
    subject: `the method ${type}.${method}`,
    words: [method],
    search: { marker: BENCHMARK_MARKER, needles: [owner, method] },
    match: ({ definitions, peers }) => {
      const parts = named<Member>(peers ?? [], 'class', owner).filter(inNamespace);
      const bases = parts.flatMap((part) => part.bases);
      const inherited = baseClasses(owner, bases, peers ?? []);
      return named<Member>(definitions, 'method', method).flatMap((definition) => {
        const holder = definition.classes.at(-1) ?? '';
        const steps = !peers || (holder === owner && inNamespace(definition)) ? 0 : inherited.get(holder);
        // The attribute tells the benchmark from its overloads.
        const isBenchmark = definition.attributes.some((text) => /\bBenchmark(?:Attribute)?\b/.test(text));
        return steps === undefined ? [] : { definition, rank: -steps + (isBenchmark ? 0.5 : 0) };
      });
    },
  };
}
