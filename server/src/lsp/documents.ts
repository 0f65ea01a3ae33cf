import path, { type PlatformPath } from 'node:path';
import type { Connection } from 'vscode-languageserver/node';
import { Emitter, TextDocuments } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { Positions } from './positions';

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
    const path = this.all().find((file) => file.uri === uri)?.path ?? pathOf(uri);
    return path === undefined ? undefined : this.get(path);
  }

  all(): OpenFile[] {
    return [...this.#open.values()];
  }

  uriOf(path: string): string {
    return this.get(path)?.uri ?? fileUri(path);
  }
}

/**
 * The one spelling of the file that a URI names, whichever way a client writes drive letters and escapes.
 * Other schemes have no path, which is how the old side of a diff (`git:`) stays out of everything.
 */
export function pathOf(uri: string, platform: PlatformPath = path): string | undefined {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? platform.resolve(parsed.fsPath) : undefined;
}

export function fileUri(file: string): string {
  return URI.file(file).toString();
}
