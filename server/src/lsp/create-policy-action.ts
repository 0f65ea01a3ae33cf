import type { CodeAction } from 'vscode-languageserver';
import { firstPolicyIgnoring } from '../answers/first-policy';
import { labelOf } from '../workspace/paths';
import { policyPath } from '../workspace/policy-file';
import type { Answerable } from './answer-actions';
import type { Context } from './context';

/** With no policy file there is nothing to edit, so the ignore comes with a file made from what judged the results. */
export function createPolicyAction(
  { session, capabilities }: Context,
  { benchmark, subject, isFinding }: Answerable,
): (CodeAction & { uri: string }) | undefined {
  const canCreate = capabilities.workspace?.workspaceEdit?.resourceOperations?.includes('create');
  if (!canCreate || !isFinding || subject.kind !== 'row') return undefined;
  const first = firstPolicyIgnoring(benchmark.judgement.comparison, benchmark.dialect, subject);
  if (!first) return undefined;
  const path = policyPath(benchmark.root, benchmark.dialect);
  const uri = session.uriOf(path);
  const start = { line: 0, character: 0 };
  const edits = [{ range: { start, end: start }, newText: first.text }];
  return {
    uri,
    title: `${first.title}, in a new ${labelOf(benchmark.root, path)}`,
    edit: {
      documentChanges: [
        { kind: 'create', uri },
        { textDocument: { uri, version: null }, edits },
      ],
    },
  };
}
