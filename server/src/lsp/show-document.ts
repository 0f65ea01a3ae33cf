import type { Connection } from 'vscode-languageserver';
import type { RevealPolicyArgument } from '../protocol/commands';
import { quietly } from './guard';

/** How an answer that only goes somewhere works in a client without our commands. */
export const SHOW_DOCUMENT = 'hotpathLens.showDocument';

export function registerShowDocument(connection: Connection): void {
  connection.onExecuteCommand(
    quietly(connection, ({ command, arguments: given }) => {
      const place: RevealPolicyArgument | undefined = command === SHOW_DOCUMENT ? given?.[0] : undefined;
      return place ? connection.window.showDocument({ uri: place.uri, selection: place.range, takeFocus: true }) : null;
    }),
  );
}
