import type { CompletionItem, CompletionList, CompletionParams } from 'vscode-languageserver/node';
import { CompletionItemKind, InsertTextFormat, MarkupKind } from 'vscode-languageserver/node';
import { complete } from '../../authoring/completion';
import type { Completion } from '../../authoring/model';
import { filesAround } from '../../workspace/project-files';
import type { OpenPolicy, Session } from '../session';

const KINDS: Record<Completion['kind'], CompletionItemKind> = {
  table: CompletionItemKind.Struct,
  key: CompletionItemKind.Property,
  value: CompletionItemKind.EnumMember,
  metric: CompletionItemKind.Field,
  unit: CompletionItemKind.Unit,
  entry: CompletionItemKind.Function,
  module: CompletionItemKind.Module,
  file: CompletionItemKind.File,
  folder: CompletionItemKind.Folder,
  snippet: CompletionItemKind.Snippet,
};

const SUGGEST_AGAIN = { title: 'Suggest', command: 'editor.action.triggerSuggest' };

export function policyCompletion(
  session: Session,
  file: OpenPolicy,
  { position, context }: CompletionParams,
): CompletionList {
  const { positions, kind } = file;
  const takesSnippets = session.capabilities.textDocument?.completion?.completionItem?.snippetSupport;
  const results = session.host.projects.flatMap((project) => project.comparisonsUnder(file.path));
  const { items, incomplete } = complete(positions.text, positions.offset(position), kind, results, {
    trigger: context?.triggerCharacter,
    files: filesAround(file.path),
  });
  return {
    isIncomplete: incomplete,
    items: items.map((item, rank): CompletionItem => {
      const snippet = takesSnippets ? item.snippet : undefined;
      return {
        label: item.label,
        kind: KINDS[item.kind],
        detail: item.detail,
        documentation: item.documentation && { kind: MarkupKind.Markdown, value: item.documentation },
        filterText: item.filterText,
        sortText: String(rank).padStart(5, '0'),
        textEdit: positions.edit({ start: item.start, end: item.end, text: snippet ?? item.text }),
        insertTextFormat: snippet === undefined ? InsertTextFormat.PlainText : InsertTextFormat.Snippet,
        command: item.continues && session.clientCommands ? SUGGEST_AGAIN : undefined,
      };
    }),
  };
}
