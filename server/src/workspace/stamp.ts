import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { READ_LIMITS } from '../results/input/limits';

/** What can be told about a result without reading it. */
export interface Stamp {
  /** When its newest file was written. */
  readonly modified: number;
  /** Changes whenever one of its files is written, replaced or removed. */
  readonly signature: string;
  /** The baselines of a Criterion tree. */
  readonly criterionBaselines: ReadonlySet<string>;
}

/** Nothing when the path does not exist. */
export async function stampOf(path: string): Promise<Stamp | undefined> {
  const criterionBaselines = new Set<string>();
  const sum = { modified: 0, changed: 0, bytes: 0, files: 0 };
  async function visit(at: string, depth: number): Promise<boolean> {
    const stats = await stat(at).catch(() => undefined);
    if (stats?.isDirectory()) {
      if (depth > READ_LIMITS.folderDepth || sum.files > READ_LIMITS.files) return true;
      // Criterion's charts are most of its files, and none is a result.
      const names = (await readdir(at).catch(() => [])).filter((name) => !/\.(?:svg|html)$/.test(name));
      if (names.includes('benchmark.json')) criterionBaselines.add(basename(at));
      for (const name of names) await visit(join(at, name), depth + 1);
    } else if (stats) {
      sum.modified = Math.max(sum.modified, stats.mtimeMs);
      sum.changed = Math.max(sum.changed, stats.ctimeMs);
      sum.bytes += stats.size;
      sum.files++;
    }
    return stats !== undefined;
  }
  if (!(await visit(path, 0))) return undefined;
  return { modified: sum.modified, signature: Object.values(sum).join(':'), criterionBaselines };
}
