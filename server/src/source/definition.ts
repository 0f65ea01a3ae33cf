import { groupBy } from '../common/group-by';
export type Language = 'rust' | 'csharp' | 'python' | 'javascript';

export interface Span {
  readonly start: number;
  readonly end: number;
}

interface Spans {
  /** What a result would call it, at its shortest. */
  readonly word: string;
  readonly name: Span;
  readonly extent: Span;
}

export interface RustFunction extends Spans {
  readonly kind: 'function';
  /** Its names below the file's module, in both of hotpath's schemes. The first is the fullest. */
  readonly paths: readonly string[];
  readonly isMethod: boolean;
  /** An attribute makes hotpath report it under one of `paths`. */
  readonly measured: boolean;
  /** Its surroundings are not known, because it is in a macro or in broken text. */
  readonly adrift: boolean;
}

/** A name given to a measured function, block or guard. */
export interface Label extends Spans {
  readonly kind: 'label';
}

/** A call such as `mutex!`. Its word is the macro's name. */
export interface Site extends Spans {
  readonly kind: 'site';
  /** Absent when it has none, or when it is computed. */
  readonly label: string | undefined;
  readonly computedLabel: boolean;
}

export interface Route extends Spans {
  readonly kind: 'route' | 'nest';
  readonly path: string;
  /** Empty when the text does not say. */
  readonly methods: readonly string[];
}

export interface CriterionName extends Spans {
  readonly kind: 'criterion-group' | 'criterion-function';
  readonly literal: string;
  /** The group that a function is added to, where the text says. */
  readonly group: string | undefined;
  /** A parameter follows the literal in the benchmark's id. */
  readonly takesParameter: boolean;
}

/** A C# or Python class or method, or a Python function. */
export interface Member extends Spans {
  readonly kind: 'class' | 'method';
  readonly namespace: string;
  /** The enclosing classes, outermost first. */
  readonly classes: readonly string[];
  readonly bases: readonly string[];
  /** It has BenchmarkDotNet's attribute, which tells it from its overloads. */
  readonly isBenchmark: boolean;
}

export interface K6Name extends Spans {
  readonly kind: 'k6-metric' | 'k6-threshold' | 'k6-tag';
  /** The metric with any selector, or `tag:value`. */
  readonly literal: string;
}

/** Something in a file that an entry can stand for. */
export type Definition = RustFunction | Label | Site | Route | CriterionName | Member | K6Name;

const groupings = new WeakMap<readonly Definition[], Map<string, Definition[]>>();

export function named(definitions: readonly Definition[], word: string): readonly Definition[] {
  let byWord = groupings.get(definitions);
  if (!byWord) {
    byWord = groupBy(definitions, (definition) => definition.word);
    groupings.set(definitions, byWord);
  }
  return byWord.get(word) ?? [];
}

export function languageOf(path: string): Language | undefined {
  if (path.endsWith('.rs')) return 'rust';
  if (path.endsWith('.cs')) return 'csharp';
  if (path.endsWith('.py')) return 'python';
  return /\.[cm]?[jt]s$/.test(path) ? 'javascript' : undefined;
}
