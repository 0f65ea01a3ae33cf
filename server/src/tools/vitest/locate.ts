import type { Node } from 'web-tree-sitter';
import { escapePattern } from '../../common/escape-pattern';
import type { Origin } from '../../results/model';
import { type Definition, named } from '../../source/definition';
import type { Locator, Query } from '../../source/query';
import { ancestorsOf, fieldText, spanOf } from '../../source/syntax';

const BENCH = /^bench\b(?!\.(?:compare|from)\b)/;
const GROUP = /^(?:describe|suite|test|it)\b/;
export const STEP = ' > ';
/** Stands for a part of a title that is computed. */
export const ANYTHING = '.*';
/** A title may be computed, so a benchmark has no word of its own. */
const WORD = 'bench';

export interface VitestBench extends Definition {
  readonly kind: 'vitest-bench';
  /** Matches the titles of its groups and its own, joined by ` > `. */
  readonly pattern: RegExp;
  readonly isComputed: boolean;
}

export const locator: Locator = {
  language: 'javascript',
  definitions: (root, text) =>
    /\bbench\b/.test(text) ? root.descendantsOfType('call_expression').flatMap(benchOf) : [],
  query: ({ origin }) => (origin?.kind === 'vitest' ? benchmarkQuery(origin) : undefined),
};

function benchOf(call: Node): VitestBench[] {
  const own = titleOf(call, BENCH);
  if (!own) return [];
  const groups = ancestorsOf(call).flatMap((node) => titleOf(node, GROUP) ?? []);
  const source = [...groups, own].map(patternOf).join(STEP);
  // Any benchmark of the file could be one whose titles are all computed, also one that another file defines.
  if (source.split(STEP).every((title) => title === ANYTHING)) return [];
  const pattern = new RegExp(`^${source}$`, 's');
  const isComputed = source.includes(ANYTHING);
  return [
    {
      kind: 'vitest-bench',
      word: WORD,
      name: spanOf(own),
      extent: spanOf(call),
      qualifier: source,
      pattern,
      isComputed,
    },
  ];
}

/** The first argument of a call that also has a function, unlike the first call in `bench.skipIf(slow)('title', f)`. */
function titleOf(call: Node, callee: RegExp): Node | undefined {
  if (call.type !== 'call_expression' || !callee.test(fieldText(call, 'function'))) return undefined;
  const values = call.childForFieldName('arguments')?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];
  return values.length > 1 ? values[0] : undefined;
}

function patternOf(title: Node): string {
  if (title.type === 'binary_expression' && fieldText(title, 'operator') === '+')
    return title.namedChildren.map(patternOf).join('');
  if (title.type !== 'string' && title.type !== 'template_string') return ANYTHING;
  const source = title.namedChildren
    .map(({ type, text }) =>
      type === 'string_fragment'
        ? escapePattern(text)
        : /^\\['"`\\]$/.test(text)
          ? escapePattern(text.slice(1))
          : ANYTHING,
    )
    .join('');
  const call = title.parent?.parent;
  const isFormat = call && /\.(?:each|for)\b/.test(fieldText(call, 'function'));
  return isFormat ? source.replace(/%[sdifjo#]|\\\$\w+(?:\\\.\w+)*/g, ANYTHING) : source;
}

function benchmarkQuery({ file = '', name = '' }: Origin): Query {
  return {
    language: 'javascript',
    subject: `the benchmark ${name}`,
    words: [WORD],
    location: { file, line: 0 },
    match: ({ definitions, reported }) =>
      named<VitestBench>(reported ? definitions : [], 'vitest-bench', WORD)
        .filter(({ pattern }) => pattern.test(name))
        .map((definition) => ({ definition, rank: definition.isComputed ? 0 : 1 })),
  };
}
