import { randomUUID } from 'node:crypto';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** Puts a body where the editor and the command line both find it. An earlier one is replaced whole or not at all. */
export async function saveComparison(root: string, benchmark: string, body: string): Promise<void> {
  const folder = join(root, '.hotpath');
  const created = await mkdir(folder, { recursive: true });
  if (created) await writeFile(join(folder, '.gitignore'), '*\n');
  const partial = join(folder, `${randomUUID()}.part`);
  try {
    await writeFile(partial, `${body}\n`);
    await rename(partial, join(folder, `comparison-${benchmark}.json`));
  } finally {
    await rm(partial, { force: true });
  }
}
