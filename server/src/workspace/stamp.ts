import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { READ_LIMITS } from '../results/input/limits';
import { TREES } from '../tools/registry';
import type { Tree } from '../tools/tool';

/** What can be told about a result without reading it. */
export interface Stamp {
  /** When its newest file was written. */
  readonly modified: number;
  /** Changes whenever one of its files is written, replaced or removed. */
  readonly signature: string;
  /** Set when it is a tool's tree. */
  readonly tree?: Tree;
  /** The names of the runs in that tree, the latest included. */
  readonly savedBaselines: ReadonlySet<string>;
}

/** Nothing when the path does not exist. */
export async function stampOf(path: string): Promise<Stamp | undefined> {
  const savedBaselines = new Set<string>();
  let tree: Tree | undefined;
  const sum = { modified: 0, changed: 0, bytes: 0, files: 0 };
  async function visit(at: string, depth: number): Promise<boolean> {
    const stats = await stat(at).catch(() => undefined);
    if (stats?.isDirectory()) {
      if (depth > READ_LIMITS.folderDepth || sum.files > READ_LIMITS.files) return true;
      // Charts can be most of a folder's files, and neither they nor hidden files are read.
      const names = (await readdir(at).catch(() => [])).filter((name) => !/^\.|\.(?:svg|html)$/.test(name));
      const owner = TREES.find(({ marker }) => names.includes(marker));
      if (owner) savedBaselines.add(basename(at));
      tree ??= owner;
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
  return { modified: sum.modified, signature: Object.values(sum).join(':'), tree, savedBaselines };
}
