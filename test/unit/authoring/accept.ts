import { type CompletionOptions, complete } from '../../../server/src/authoring/completion';
import type { Completion } from '../../../server/src/authoring/model';
import type { FileKind } from '../../../server/src/policy/file-kind';
import type { Comparison } from '../../../server/src/results/comparison';

export interface Context extends CompletionOptions {
  readonly kind?: FileKind;
  readonly results?: readonly Comparison[];
}

export function offered(marked: string, { kind = 'policy', results, ...options }: Context = {}): readonly Completion[] {
  return complete(marked.replace('‸', ''), marked.indexOf('‸'), kind, results, options).items;
}

export function labels(marked: string, context?: Context): string[] {
  return offered(marked, context).map(({ label }) => label);
}

export function applied(marked: string, { start, end, text }: Completion): string {
  const plain = marked.replace('‸', '');
  return plain.slice(0, start) + text + plain.slice(end);
}

/** The text that is left after choosing a completion at the mark. */
export function accept(marked: string, label: string, context?: Context): string {
  const item = offered(marked, context).find((each) => each.label === label);
  if (!item) throw new Error(`${label} is not among: ${labels(marked, context).join(', ')}`);
  return applied(marked, item);
}
