import type { QuickPickOptions } from 'vscode';

/** A list that stays open when the focus moves, as it does while the panel redraws. */
export function question(title: string, placeHolder?: string): QuickPickOptions {
  return { title, placeHolder, ignoreFocusOut: true };
}
