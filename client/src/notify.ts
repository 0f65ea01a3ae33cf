import { window } from 'vscode';
import { messageOf } from '../../server/src/common/input-error';
import { withoutLinks } from './plain-text';

/** Buttons by their titles. */
export type Choices = Readonly<Record<string, () => unknown>>;

const SHOW = {
  error: window.showErrorMessage,
  warning: window.showWarningMessage,
  info: window.showInformationMessage,
};

/** Shows a notification and runs the chosen button. It does not wait, since a notification can stay for hours. */
export function notify(kind: keyof typeof SHOW, message: string, choices: Choices = {}): void {
  void SHOW[kind](withoutLinks(message), ...Object.keys(choices)).then((chosen) =>
    reportingErrors(() => chosen !== undefined && choices[chosen]?.()),
  );
}

/** The server refuses with a sentence for the user, which VS Code would bury in a dialog about a failed command. */
export async function reportingErrors(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    notify('error', messageOf(error));
  }
}
