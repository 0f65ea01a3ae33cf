import type { Node } from 'web-tree-sitter';
import { escapePattern } from '../../common/escape-pattern';
import type { Origin } from '../../results/model';
import { type Definition, named } from '../../source/definition';
import type { Locator, Query, SearchedFile } from '../../source/query';
import { ancestorsOf, fieldText, spanOf } from '../../source/syntax';

const BENCHMARK_MARKER = /\bfunc\s+Benchmark/;
/** Stands for a part of a name that is computed. */
export const ANYTHING = '[^/]*';

/** A benchmark function, or a call of `b.Run` in one. Its word is the function's name. */
export interface GoBenchmark extends Definition {
  readonly kind: 'go-benchmark';
  /** Matches the name of each benchmark that it runs, from the first slash on. */
  readonly pattern: RegExp;
  /** The calls of `b.Run` that lead to it. */
  readonly depth: number;
}

export const locator: Locator = {
  language: 'go',
  definitions: (root) => root.namedChildren.flatMap(benchmarksIn),
  query: ({ origin }) => (origin?.kind === 'go' ? benchmarkQuery(origin) : undefined),
};

function benchmarksIn(declaration: Node): GoBenchmark[] {
  const name = declaration.type === 'function_declaration' ? declaration.childForFieldName('name') : undefined;
  if (!name?.text.startsWith('Benchmark')) return [];
  const make = (at: Node, whole: Node, steps: readonly string[]): GoBenchmark => ({
    kind: 'go-benchmark',
    word: name.text,
    name: spanOf(at),
    extent: spanOf(whole),
    qualifier: steps.join('/'),
    // With `-cpu 1,2`, a name keeps its suffix.
    pattern: new RegExp(`^${steps.map((step) => `/${step}`).join('')}(?:/|(?:-\\d+)?$)`),
    depth: steps.length,
  });
  const runs = declaration.descendantsOfType('call_expression').flatMap((call) => {
    const own = nameGivenTo(call);
    if (!own) return [];
    const steps = [...ancestorsOf(call), call].flatMap((node) => nameGivenTo(node) ?? []).map(patternOf);
    // A name that is wholly computed could be any sub-benchmark's, also one that a helper runs.
    return steps.at(-1)?.replaceAll(ANYTHING, '') ? make(own, call, steps) : [];
  });
  return [make(name, declaration, []), ...runs];
}

/** The first argument of a call of `b.Run`. */
function nameGivenTo(call: Node): Node | undefined {
  if (call.type !== 'call_expression' || !/^\w+\.Run$/.test(fieldText(call, 'function'))) return undefined;
  const values = argumentsOf(call);
  return values.length === 2 ? values[0] : undefined;
}

function argumentsOf(call: Node): Node[] {
  return call.childForFieldName('arguments')?.namedChildren.filter(({ isExtra }) => !isExtra) ?? [];
}

/** The names that an expression can give, as Go prints them. */
function patternOf(node: Node): string {
  if (node.type.endsWith('string_literal')) {
    const isRaw = node.type === 'raw_string_literal';
    const text = isRaw ? node.text.slice(1, -1) : node.text.slice(1, -1).replace(/\\(["\\])/g, '$1');
    return escapePattern(text.replace(/\s/g, '_'));
  }
  if (node.type === 'binary_expression') return node.namedChildren.map(patternOf).join('');
  const [format] = fieldText(node, 'function') === 'fmt.Sprintf' ? argumentsOf(node) : [];
  return format ? patternOf(format).replace(/%(?:[-#\d]|\\[+.])*[a-zA-Z]/g, ANYTHING) : ANYTHING;
}

/** Looks for the innermost `b.Run` that is sure to have run it, and else for its function. */
function benchmarkQuery({ package: path, name = '' }: Origin): Query {
  const [word = ''] = name.split(/[-/]/, 1);
  const rest = name.slice(word.length);
  return {
    language: 'go',
    subject: `the benchmark ${name}${path ? ` of ${path}` : ''}`,
    words: [word],
    search: { marker: BENCHMARK_MARKER, needles: [word] },
    match: (file) => {
      const candidates = !path || isInPackage(file, path) ? file.definitions : [];
      const fitting = named<GoBenchmark>(candidates, 'go-benchmark', word).filter(({ pattern }) => pattern.test(rest));
      const sure = fitting.filter((one) => !fitting.some((other) => other !== one && other.depth === one.depth));
      const definition = sure.toSorted((a, b) => b.depth - a.depth)[0];
      // Build constraints can give two files the same function, and neither is then likelier.
      return definition ? [{ definition, rank: 0 }] : [];
    },
  };
}

/** Without a `go.mod` in the workspace, only the package clause can tell. */
function isInPackage({ modules, text }: SearchedFile, path: string): boolean {
  if (path === 'command-line-arguments') return true;
  if (modules.length > 0) return modules.includes(path);
  return /^package (\w+?)(?:_test)?\b/m.exec(text)?.[1] === path.split('/').at(-1);
}
