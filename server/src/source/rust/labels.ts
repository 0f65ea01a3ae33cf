import type { Node } from 'web-tree-sitter';
import type { Label } from '../definition';
import { ancestorsOf, spanOf } from '../syntax';
import { callsIn, firstLiteral } from './calls';

const LABELLED_CALL = /\b(?:\w+::)?(?:measure_block\s*!\s*[([{]|(\w*GuardBuilder)\s*::\s*new\s*\()/g;

export const LABEL_MARKER = /\bmeasure_block\b|GuardBuilder\b|\bmeasure\s*\([^)]*\blabel\b/;

/** The names given to measured blocks and to the profiler's guard. */
export function blockLabels(root: Node, text: string): Label[] {
  return callsIn(root, text, LABELLED_CALL).flatMap((call) => {
    const literal = firstLiteral(call);
    if (!literal) return [];
    // A guard measures the rest of the function that holds it.
    const holder = call.head[1] ? ancestorsOf(call.list).findLast(({ type }) => type === 'function_item') : undefined;
    return { kind: 'label', word: literal.value, name: literal.span, extent: holder ? spanOf(holder) : call.extent };
  });
}
