import type { Diagnostic } from 'vscode-languageserver';
import { STATUS, type Status } from '../server/src/protocol/status';
import type { Launch, LspClient } from './lsp-client';
import { SERVER } from './processes';
import { timed } from './sampling';

const ERROR = 1;

/** Our server, as the extension starts it. */
export const LENS: Launch = { command: [process.execPath, SERVER], initializationOptions: { clientCommands: true } };

export interface TextFile {
  readonly uri: string;
  readonly text: string;
}

/** Opens a policy that has errors, and waits for one. */
export async function openUntilError(client: LspClient, { uri, text }: TextFile): Promise<void> {
  client.open(uri, 'toml', text);
  await client.diagnostics(uri, (diagnostics) => {
    if (diagnostics.some(({ severity }) => severity === ERROR)) return true;
    // Taplo only hints at a file that came before its settings did.
    if (diagnostics.length > 0) client.change(uri, text);
    return false;
  });
}

/** Times one edit. Each adds a key of its own, so that a stale list of diagnostics cannot stop the clock. */
export function typeUnknownKey(client: LspClient, { uri, text }: TextFile, serial: number): Promise<number> {
  const key = `typed_${serial}_key`;
  const namesKey = ({ message }: Diagnostic) => typeof message === 'string' && message.includes(key);
  return timed(() => {
    client.change(uri, `${text}${key} = 1\n`);
    return client.diagnostics(uri, (diagnostics) => diagnostics.some(namesKey));
  });
}

/** Waits for a status with this many regressions. The server sends it after the findings' diagnostics. */
export async function regressionsShown(client: LspClient, count: number): Promise<void> {
  await client.notification<Status>(STATUS, ({ text }) => countPattern(count).test(text));
}

/** Matches the verdict's words, with or without grouped digits. */
export function countPattern(regressions: number): RegExp {
  return new RegExp(`(?<![\\d,])${regressions.toLocaleString('en').replaceAll(',', ',?')} regressions?\\b`);
}
