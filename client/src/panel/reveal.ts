import { type Range, TabInputText, type Uri, ViewColumn, window } from 'vscode';

/** Shows a place in a text file without covering the panel, in the group that already has the file if there is one. */
export async function revealBeside(
  panelColumn: ViewColumn | undefined,
  uri: Uri,
  selection: Range,
  takeFocus: boolean,
): Promise<void> {
  const others = window.tabGroups.all.filter((group) => group.viewColumn !== panelColumn);
  const holder = others.find((group) =>
    group.tabs.some(({ input }) => input instanceof TabInputText && input.uri.toString() === uri.toString()),
  );
  const viewColumn = (holder ?? others[0])?.viewColumn ?? ViewColumn.Beside;
  await window.showTextDocument(uri, { viewColumn, selection, preserveFocus: !takeFocus, preview: !takeFocus });
}
