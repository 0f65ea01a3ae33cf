import type { Node } from 'web-tree-sitter';
import type { Origin } from '../../results/model';
import { type Definition, named } from '../../source/definition';
import { type Locator, needleOf, type Query } from '../../source/query';
import { type Call, callsIn, firstLiteral, type Literal } from '../../source/rust/calls';
import { ancestorsOf, spanOf } from '../../source/syntax';

const CRITERION_MARKER = /\b(?:benchmark_group|bench_function|bench_with_input)\b/;
const GROUP = /(?:\blet\s+(?:mut\s+)?(\w+)\s*(?::[^=;]+)?=[^;=]*?)?\bbenchmark_group\s*\(/g;
const FUNCTION = /(?:\b(\w+)\s*)?\.\s*(?:bench_function|bench_with_input)\s*\(/g;
const BENCHMARK_ID = /\bBenchmarkId\s*::\s*(?:new|from_parameter)\s*\(/g;
/** Stands for a group whose name is built at run time. */
const COMPUTED = '';

export interface CriterionName extends Definition {
  readonly kind: 'criterion-name';
  readonly role: 'group' | 'function';
  readonly literal: string;
  /** The group that a function is added to, where the text says. */
  readonly group: string | undefined;
  /** A parameter follows the literal in the benchmark's id. */
  readonly takesParameter: boolean;
}

export const locator: Locator = {
  language: 'rust',
  definitions: namesIn,
  query: ({ origin }) => (origin?.kind === 'criterion' ? benchmarkQuery(origin) : undefined),
};

function namesIn(root: Node, text: string): CriterionName[] {
  if (!CRITERION_MARKER.test(text)) return [];
  const groups = callsIn(root, text, GROUP).map((call) => {
    const holder = ancestorsOf(call.list).findLast(({ type }) => type === 'function_item');
    return { call, literal: firstLiteral(call), extent: holder ? spanOf(holder) : call.extent };
  });
  const ids = callsIn(root, text, BENCHMARK_ID);

  const functions = callsIn(root, text, FUNCTION).flatMap((call) => {
    const id = ids.find(({ extent }) => call.extent.start < extent.start && extent.end < call.extent.end);
    const literal = firstLiteral(call) ?? (id && firstLiteral(id));
    const group = groups.findLast((made) => isReceiver(made.call, call) && call.extent.end <= made.extent.end);
    if (!literal) return [];
    const groupName = group && (group.literal?.value ?? COMPUTED);
    return { ...nameOf('function', literal), extent: call.extent, group: groupName, takesParameter: !!id };
  });
  return [
    ...groups.flatMap(({ literal, extent }) =>
      literal ? { ...nameOf('group', literal), extent, group: undefined, takesParameter: true } : [],
    ),
    ...functions,
  ];
}

/** A call with no variable before it continues a chain, which the nearest group began. */
function isReceiver(group: Call, call: Call): boolean {
  return group.extent.end <= call.extent.start && (call.head[1] ?? group.head[1]) === group.head[1];
}

function nameOf(role: CriterionName['role'], { value, span }: Literal) {
  return {
    kind: 'criterion-name',
    role,
    word: value.split('/')[0] ?? '',
    name: span,
    literal: value,
    qualifier: `${role} ${value}`,
  } as const;
}

/** Looks for the literal that names a benchmark, or else for its group. */
function benchmarkQuery({ group: reportedGroup = '', function: reportedName, value }: Origin): Query {
  const id = [reportedGroup, reportedName, value].filter(Boolean).join('/');
  const words = [...new Set(id.split('/'))];
  const spells = (rest: string, { literal, takesParameter }: CriterionName) =>
    rest === literal || (takesParameter && rest.startsWith(`${literal}/`));

  function rankOf(name: CriterionName, groupsHere: readonly string[]): number | undefined {
    if (name.role === 'group') return id.startsWith(`${name.literal}/`) ? 1 : undefined;
    if (name.group)
      return id.startsWith(`${name.group}/`) && spells(id.slice(name.group.length + 1), name) ? 3 : undefined;
    if (name.group === COMPUTED) return spells(id.slice(reportedGroup.length + 1), name) ? 0 : undefined;
    if (spells(id, name)) return 3;
    // A helper in the group's file may be handed the group.
    return groupsHere.some((group) => spells(id.slice(group.length + 1), name)) ? 2 : undefined;
  }

  return {
    language: 'rust',
    subject: `the benchmark ${id}`,
    words,
    search: { marker: CRITERION_MARKER, needles: words.map(needleOf) },
    match: ({ definitions }) => {
      const names = words.flatMap((word) => named<CriterionName>(definitions, 'criterion-name', word));
      const groups = names.filter((name) => name.role === 'group' && spells(id, name));
      const groupsHere = groups.map(({ literal }) => literal);
      return names.flatMap((definition) => {
        const rank = rankOf(definition, groupsHere);
        return rank === undefined ? [] : { definition, rank };
      });
    },
  };
}
