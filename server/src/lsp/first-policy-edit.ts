import type { WorkspaceEdit } from 'vscode-languageserver';
import type { Subject } from '../answers';
import { firstPolicyIgnoring } from '../answers/ignore';
import { labelOf } from '../workspace/paths';
import { policyPath } from '../workspace/policy-file';
import { FILE_START } from './positions';
import type { Benchmark, Session } from './session';

/** With no policy file there is nothing to edit, so the ignore comes with a file made from what judged the results. */
export function firstPolicyEdit(
  session: Session,
  { judgement, dialect, root }: Benchmark,
  subject: Subject,
): { uri: string; title: string; edit: WorkspaceEdit } | undefined {
  const first = subject.kind === 'row' ? firstPolicyIgnoring(judgement.comparison, dialect, subject) : undefined;
  if (!first) return undefined;
  const path = policyPath(root, dialect);
  const uri = session.uriOf(path);
  const fill = { textDocument: { uri, version: null }, edits: [{ range: FILE_START, newText: first.text }] };
  return {
    uri,
    title: `${first.title}, in a new ${labelOf(root, path)}`,
    edit: { documentChanges: [{ kind: 'create', uri }, fill] },
  };
}
