import type { CodeAction, CodeActionParams } from 'vscode-languageserver/node';
import { CodeActionKind } from 'vscode-languageserver/node';
import { fixesFor } from '../../policy/fixes';
import { type Answerable, answerActions } from '../answer-actions';
import { contains, sharesLine } from '../positions';
import { adviceDiagnostics } from '../problems/diagnostics';
import { problemDiagnostic } from '../problems/publisher';
import type { OpenPolicy, Session } from '../session';

/** Many findings can land on one line, and each has several answers. */
const MOST_ANSWERED = 5;

/** Fixes for the problems and advice on the cursor's line, then answers to the findings that landed there. */
export function policyActions(session: Session, file: OpenPolicy, params: CodeActionParams): CodeAction[] {
  return [...fixActions(session, file, params), ...answerActions(session, landedFindings(session, file, params))];
}

function fixActions(session: Session, file: OpenPolicy, { range, textDocument }: CodeActionParams): CodeAction[] {
  const { parsed, positions } = file;
  const fixable = [
    ...parsed.problems.map((problem) => ({
      diagnostic: problemDiagnostic(problem, positions),
      fixes: () => fixesFor(parsed, problem),
    })),
    ...adviceDiagnostics(session, file).map(({ advice, diagnostic }) => ({ diagnostic, fixes: advice.fixes })),
  ];
  const onLine = fixable.filter(({ diagnostic }) => sharesLine(diagnostic.range, range));
  const underCursor = onLine.filter(
    ({ diagnostic }) => contains(diagnostic.range, range.start) && contains(diagnostic.range, range.end),
  );
  return (underCursor.length > 0 ? underCursor : onLine).flatMap(({ diagnostic, fixes }) =>
    fixes().map(({ title, edits, preferred }) => ({
      title,
      kind: CodeActionKind.QuickFix,
      diagnostics: [diagnostic],
      isPreferred: preferred || undefined,
      edit: { changes: { [textDocument.uri]: edits.map((change) => positions.edit(change)) } },
    })),
  );
}

function landedFindings({ problems }: Session, { path }: OpenPolicy, params: CodeActionParams): Answerable[] {
  const onLine = problems.findingsIn(path).filter(({ diagnostic }) => sharesLine(diagnostic.range, params.range));
  const asked = onLine.filter(({ diagnostic }) =>
    params.context.diagnostics.some(({ message }) => message === diagnostic.message),
  );
  return (asked.length > 0 ? asked : onLine).slice(0, MOST_ANSWERED).map(({ benchmark, finding, diagnostic }) => ({
    benchmark,
    diagnostic,
    isFinding: true,
    subject:
      finding.kind === 'budget'
        ? { kind: 'budget', benchmark: benchmark.name, check: finding.check }
        : { kind: 'row', benchmark: benchmark.name, section: finding.section.paired.id, pair: finding.row.pair },
  }));
}
