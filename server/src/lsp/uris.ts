import path, { type PlatformPath } from 'node:path';
import { URI } from 'vscode-uri';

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
