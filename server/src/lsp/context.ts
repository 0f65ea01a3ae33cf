import type { ClientCapabilities, Connection } from 'vscode-languageserver';
import type { Documents, OpenFile } from './documents';
import { LSPErrorCodes, ResponseError } from './library';
import type { Publisher } from './problems/publisher';
import type { LiveSession } from './state/live-session';

/** What every feature is given. */
export interface Context {
  readonly connection: Connection;
  readonly capabilities: ClientCapabilities;
  readonly documents: Documents;
  readonly session: LiveSession;
  readonly problems: Publisher;
}

/** Refuses an answer whose positions a newer edit has overtaken. The client then asks again. */
export function ensureCurrent({ documents }: Context, file: OpenFile): void {
  if (documents.get(file.path) !== file)
    throw new ResponseError(LSPErrorCodes.ContentModified, 'The text has changed.');
}
