import { readdir, readFile, readlink } from 'node:fs/promises';
import { test } from 'vitest';

/** The ids of the language servers that run in a test's temporary workspace. Only Linux can tell. */
export async function serversIn(workspace: string): Promise<number[]> {
  const found: number[] = [];
  for (const pid of (await readdir('/proc')).filter((name) => /^\d+$/.test(name))) {
    // A process may end while it is looked at.
    if ((await readlink(`/proc/${pid}/cwd`).catch(() => '')) !== workspace) continue;
    const command = await readFile(`/proc/${pid}/cmdline`, 'utf8').catch(() => '');
    if (command.includes('/dist/server.js')) found.push(Number(pid));
  }
  return found;
}

/** A test that needs `serversIn`. */
export function testWithServer(name: string, body: () => Promise<void>): void {
  test(name, ({ skip }) => {
    skip(process.platform !== 'linux', "It finds the language server's process in /proc, which only Linux has.");
    return body();
  });
}
