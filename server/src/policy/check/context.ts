import type { FileKind } from '../file-kind';
import type { Span } from '../model';
import type { PolicyProblem, ProblemDetail } from '../problems';
import type { Tree } from '../toml/tree';

export interface Context {
  readonly kind: FileKind;
  readonly text: string;
  readonly tree: Tree;
  readonly unknownKeys: PolicyProblem['severity'];
  /** Part of the text could not be read, so what seems to be absent may be there. */
  readonly repaired: boolean;
  /** Set inside a budget that has `relative_to`. */
  readonly relative?: boolean;
  readonly problems: PolicyProblem[];
}

export function report(
  context: Context,
  span: Span,
  message: string,
  detail: ProblemDetail,
  severity: PolicyProblem['severity'] = 'error',
): void {
  context.problems.push({ ...detail, severity, message, span });
}

export function sourceOf({ text }: Context, span: Span): string {
  return text.slice(span.start, span.end);
}

export const GATE_FILE = 'hotpath does not accept it in a policy: it belongs in a gate, `hotpath/gate.toml`';
