import type { FileKind } from '../file-kind';
import { grammarOf } from '../keys';
import { inTextOrder, type PolicyProblem } from '../problems';
import { readToml } from '../toml/read';
import type { Tree } from '../toml/tree';
import { type Context, report } from './context';
import { checkTable } from './table';
import { checkBudgetCount } from './warnings';

export interface ParsedFile {
  readonly kind: FileKind;
  readonly text: string;
  /** Statements with a syntax error are left out of it. */
  readonly tree: Tree;
  /** Errors and warnings: those of the whole file first, then in the order of the text. */
  readonly problems: readonly PolicyProblem[];
}

export function checkFile(text: string, kind: FileKind, unknownKeys: PolicyProblem['severity'] = 'error'): ParsedFile {
  const { tree, problems, newerSyntax } = readToml(text);
  const context: Context = { kind, text, tree, unknownKeys, repaired: problems.length > 0, problems: [...problems] };
  checkTable(context, tree.root, grammarOf(kind), []);
  if (kind !== 'benchmarks') {
    checkBudgetCount(context);
    if (problems.length === 0 && text.trim() === '') {
      context.problems.push({ code: 'blank', severity: 'error', message: `the ${kind} file is blank` });
    }
  }
  if (newerSyntax && kind === 'policy') {
    const message =
      'this needs TOML 1.1, which hotpath may refuse: keep an inline table on one line with no final comma, and use `\\u` escapes';
    report(context, newerSyntax, message, { code: 'toml-version' }, 'warning');
  }
  return { kind, text, tree, problems: inTextOrder(context.problems) };
}
