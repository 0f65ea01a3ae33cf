import { checkFile, type ParsedFile } from './check/file';
import type { Span } from './model';
import { hasErrors } from './problems';
import { itemsIn, numberIn, stringIn, stringsIn, tableIn } from './settings';
import type { TableNode } from './toml/tree';
import { readTimeLimit } from './units';

/** How `run` measures. A flag of the same name replaces each key. */
export interface Method {
  readonly rounds?: number | 'auto';
  readonly maxRounds?: number;
  /** In milliseconds. */
  readonly timeLimit?: number;
  readonly measure?: 'time' | 'instructions';
}

/** One table of `hotpath/benchmarks.toml`. Paths are as written, from the root. */
export interface BenchmarkEntry extends Method {
  readonly name: string;
  readonly span: Span;
  /** Paths, or a Criterion baseline's name. Empty when the key is not written. */
  readonly base: readonly string[];
  readonly head?: string;
  readonly command?: readonly string[];
  readonly exitCodes?: readonly number[];
  readonly prepare?: readonly string[];
  readonly build?: readonly string[];
  readonly profile?: readonly string[];
  readonly service?: { readonly command: readonly string[]; readonly readyPort?: number };
  readonly env: Readonly<Record<string, string>>;
  readonly harness: readonly string[];
}

export interface ParsedBenchmarks extends ParsedFile {
  readonly kind: 'benchmarks';
  /** In file order. Present only when there is no error. */
  readonly benchmarks?: readonly BenchmarkEntry[];
}

export function parseBenchmarks(text: string): ParsedBenchmarks {
  const file = { ...checkFile(text, 'benchmarks'), kind: 'benchmarks' } as const;
  if (hasErrors(file.problems)) return file;
  const entries = [...file.tree.root.entries.values()];
  return {
    ...file,
    benchmarks: entries.flatMap(({ name, value }) => (value.kind === 'table' ? read(name, value) : [])),
  };
}

function read(name: string, table: TableNode): BenchmarkEntry {
  const base = stringIn(table, 'base');
  const service = tableIn(table, 'service');
  const serviceCommand = service ? list(service, 'command') : list(table, 'service');
  const env = tableIn(table, 'env');
  const exitCodes = itemsIn(table, 'exit_codes').flatMap((item) => (item.kind === 'integer' ? item.value : []));
  return {
    name,
    span: table.span,
    base: base ? [base.value] : (list(table, 'base') ?? []),
    head: stringIn(table, 'head')?.value,
    command: list(table, 'command'),
    exitCodes: exitCodes.length > 0 ? exitCodes : undefined,
    prepare: list(table, 'prepare'),
    build: list(table, 'build'),
    profile: list(table, 'profile'),
    service: serviceCommand && { command: serviceCommand, readyPort: numberIn(service, 'ready_port')?.value },
    env: Object.fromEntries([...(env?.entries.keys() ?? [])].map((key) => [key, stringIn(env, key)?.value ?? ''])),
    harness: list(table, 'harness') ?? [],
    rounds: stringIn(table, 'rounds') ? 'auto' : numberIn(table, 'rounds')?.value,
    maxRounds: numberIn(table, 'max_rounds')?.value,
    timeLimit: readTimeLimit(stringIn(table, 'time_limit')?.value ?? ''),
    measure: stringIn(table, 'measure')?.value === 'instructions' ? 'instructions' : undefined,
  };
}

function list(table: TableNode, name: string): string[] | undefined {
  return table.entries.has(name) ? stringsIn(table, name).map(({ value }) => value) : undefined;
}
