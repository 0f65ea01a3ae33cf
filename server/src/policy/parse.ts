import { buildPolicy } from './build-policy';
import type { Dialect } from './catalogue';
import { checkFile, type ParsedFile } from './check/file';
import type { Policy } from './model';
import { hasErrors, type PolicyProblem } from './problems';

export type { ParsedFile } from './check/file';
export type { PolicyProblem } from './problems';

export interface ParseOptions {
  readonly dialect: Dialect;
  /** As warnings, unknown keys are passed over. The default is `error`. */
  readonly unknownKeys?: PolicyProblem['severity'];
}

export interface ParsedPolicy extends ParsedFile {
  readonly kind: Dialect;
  /** Present only when there is no error. */
  readonly policy?: Policy;
}

/** Always gives a tree and every problem, however broken the text is. */
export function parsePolicy(text: string, { dialect, unknownKeys }: ParseOptions): ParsedPolicy {
  const file = checkFile(text, dialect, unknownKeys);
  return {
    ...file,
    kind: dialect,
    policy: hasErrors(file.problems) ? undefined : buildPolicy(text, file.tree, dialect),
  };
}
