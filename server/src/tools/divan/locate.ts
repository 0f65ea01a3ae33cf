import { type Definition, named } from '../../source/definition';
import { type Locator, needleOf, type Query } from '../../source/query';
import { hasAttribute } from '../../source/rust/benchmarks';
import { unquote } from '../../source/rust/calls';
import type { RustFunction } from '../../source/rust/outline';

const DIVAN_MARKER = /\bdivan\b/;
const BENCH_ATTRIBUTE = /^#\[\s*(?:(?:::)?divan\s*::\s*)?bench\b/;
const GROUP =
  /#\[[\w\s:]*\bbench_group\s*(\((?:[^[\]]|\[[^\]]*\])*\))\s*\](?:\s*#\[[^\]]*\])*\s*(?:pub\S*\s+)?mod\s+(\w+)/g;

/** A `#[divan::bench]` function. Its word is the name that Divan shows, which `name = "…"` can change. */
export interface DivanBench extends Definition {
  readonly kind: 'divan-bench';
  /** The names shown for the inline modules around it, and its own, joined by `::`. */
  readonly path: string;
}

export const locator: Locator = {
  language: 'rust',
  definitions: (_, text, outline) => (DIVAN_MARKER.test(text) ? benchesIn(text, outline) : []),
  query: ({ origin }) => (origin?.kind === 'divan' ? benchmarkQuery(origin.path ?? '') : undefined),
};

function benchesIn(text: string, outline: readonly Definition[]): DivanBench[] {
  const groups = new Map([...text.matchAll(GROUP)].map(([, options, module]) => [module, nameIn(options)]));
  return outline
    .filter((definition): definition is RustFunction => definition.kind === 'function')
    .filter((each) => hasAttribute(each, BENCH_ATTRIBUTE))
    .map(({ word: own, name, extent, attributes, scope }) => {
      const word = nameIn(attributes.find((attribute) => BENCH_ATTRIBUTE.test(attribute))) ?? own;
      const modules = scope.modules.split('::').slice(0, -1);
      const path = [...modules.map((module) => groups.get(module) ?? module), word].join('::');
      return { kind: 'divan-bench', word, name, extent, qualifier: path, path };
    });
}

function nameIn(options = ''): string | undefined {
  const [, literal] = /[(,]\s*name\s*=\s*("(?:\\.|[^"\\])*")/.exec(options) ?? [];
  return literal && unquote(literal);
}

/** The path goes on past the function, with its types, arguments and threads. */
function benchmarkQuery(path: string): Query {
  const [crate, ...steps] = path.split('::');
  const words = [...new Set(steps)];
  return {
    language: 'rust',
    subject: `the benchmark ${path}`,
    words,
    search: { marker: DIVAN_MARKER, needles: words.map(needleOf) },
    match: ({ definitions, modules }) =>
      words
        .flatMap((word) => named<DivanBench>(definitions, 'divan-bench', word))
        .flatMap((definition) => {
          const paths = modules.map((module) => `${module.replace('*', crate ?? '')}::${definition.path}::`);
          const own = paths.find((each) => `${path}::`.startsWith(each));
          return own ? { definition, rank: own.length } : [];
        }),
  };
}
