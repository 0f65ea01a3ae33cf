import type { Connection } from 'vscode-languageserver';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { Emitter, TextDocuments } from './library';
import { Positions } from './positions';
import { fileUri, pathOf } from './uris';

/** One version of an open file. */
export interface OpenFile {
  readonly path: string;
  /** As the client spells it. */
  readonly uri: string;
  readonly version: number;
  readonly text: string;
  readonly positions: Positions;
}

export interface DocumentEvent {
  readonly path: string;
  readonly kind: 'opened' | 'edited' | 'closed';
}

/** The open files, by path. Documents that are not files are never kept. */
export class Documents {
  readonly #open = new Map<string, OpenFile>();
  readonly #changed = new Emitter<DocumentEvent>();
  readonly onChange = this.#changed.event;

  constructor(connection: Connection) {
    const synced = new TextDocuments(TextDocument);
    synced.onDidChangeContent(({ document }) => {
      const path = pathOf(document.uri);
      if (!path) return;
      const kind = this.#open.has(path) ? 'edited' : 'opened';
      const text = document.getText();
      this.#open.set(path, {
        path,
        uri: document.uri,
        version: document.version,
        text,
        positions: new Positions(text),
      });
      this.#changed.fire({ path, kind });
    });
    synced.onDidClose(({ document }) => {
      const path = pathOf(document.uri);
      if (path && this.#open.delete(path)) this.#changed.fire({ path, kind: 'closed' });
    });
    synced.listen(connection);
  }

  get(path: string): OpenFile | undefined {
    return this.#open.get(path);
  }

  at(uri: string): OpenFile | undefined {
    const path = pathOf(uri);
    return path === undefined ? undefined : this.get(path);
  }

  all(): OpenFile[] {
    return [...this.#open.values()];
  }

  uriOf(path: string): string {
    return this.get(path)?.uri ?? fileUri(path);
  }
}
