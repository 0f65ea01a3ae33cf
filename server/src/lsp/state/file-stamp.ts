import { statSync } from 'node:fs';

/** Changes whenever the file is written or replaced. Empty when it is not there. */
export function fileStamp(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.mtimeMs} ${stats.ctimeMs} ${stats.size}` : '';
  } catch {
    return '';
  }
}
