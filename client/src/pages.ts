import { commands, EventEmitter, type ExtensionContext, Uri, workspace } from 'vscode';

const SCHEME = 'hotpath-lens';
const CLOSED = 'This page was made before the window was reloaded. Run its command again to see it.';

const pages = new Map<string, string>();
const changed = new EventEmitter<Uri>();

export function registerPages(context: ExtensionContext): void {
  const provider = {
    onDidChange: changed.event,
    provideTextDocumentContent: ({ path }: Uri) => pages.get(path) ?? CLOSED,
  };
  context.subscriptions.push(changed, workspace.registerTextDocumentContentProvider(SCHEME, provider));
}

/** Shows Markdown as a rendered page. No file is behind it, so closing it asks nothing. */
export async function showPage(root: Uri, title: string, markdown: string): Promise<void> {
  const uri = Uri.joinPath(root, `${title}.md`).with({ scheme: SCHEME });
  pages.set(uri.path, markdown);
  changed.fire(uri);
  await commands.executeCommand('markdown.showPreview', uri);
}
