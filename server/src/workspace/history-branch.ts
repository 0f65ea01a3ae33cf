// Shares history through a branch that holds nothing else. Only git's plumbing is used, so the index, the working tree
// and the user's own branches are never touched.
import { randomInt, randomUUID } from 'node:crypto';
import { setTimeout as wait } from 'node:timers/promises';
import { InputError } from '../common/input-error';
import type { Notice } from '../common/notice';
import { shown } from '../common/wording';
import { causeOf, commitOf, git } from './git';
import {
  benchmarksWithHistory,
  isStoredPath,
  readStored,
  type StoredPath,
  storedPaths,
  writeStored,
} from './history-store';

export const HISTORY_BRANCH = 'hotpath-lens-history';

export interface Transfer {
  /** How many measurements were sent or received. */
  readonly count: number;
  readonly notices: readonly Notice[];
}

const ATTEMPTS = 8;
const FILES_AT_A_TIME = 200;

/** Adds the measurements that the remote's branch lacks. A writer that loses a race builds on the winner's commit. */
export async function pushHistory(root: string, remote: string): Promise<Transfer> {
  const folder = await folderInBranch(root, remote);
  let refused: { tip?: string; cause: string } | undefined;
  for (let attempt = 1; ; attempt++) {
    const tip = await fetchBranch(root, remote);
    // If nobody else has pushed, the refusal had another cause, which trying again will not mend.
    if (refused && (attempt > ATTEMPTS || (attempt > 2 && refused.tip === tip)))
      throw new InputError(`The history could not be pushed to ${shown(remote)}: ${refused.cause}.`);
    const there = await filesAt(root, tip, folder);
    const read = benchmarksWithHistory(root)
      .flatMap((benchmark) => storedPaths(root, benchmark))
      .filter((path) => !there.has(path))
      .map((path) => ({ path, file: readStored(root, path) }));
    const notices = read.flatMap(({ file }) => ('text' in file ? [] : file));
    const files = read.flatMap(({ path, file }) => ('text' in file ? { path: folder + path, text: file.text } : []));
    if (files.length === 0) return { count: 0, notices };

    const target = `${await commitFiles(root, tip, files)}:refs/heads/${HISTORY_BRANCH}`;
    const pushed = await git(root, ['push', '--no-follow-tags', '--recurse-submodules=no', remote, target]);
    if (pushed.status === 0) return { count: files.length, notices };
    refused = { tip, cause: /^ ! .*\((.+)\)$/m.exec(pushed.stderr)?.[1] ?? causeOf(pushed) };
    await wait(randomInt(100 * attempt));
  }
}

/** Stores the measurements of the remote's branch that are missing or damaged here. Nothing when there is no branch. */
export async function pullHistory(root: string, remote: string): Promise<Transfer | undefined> {
  const folder = await folderInBranch(root, remote);
  const tip = await fetchBranch(root, remote);
  if (!tip) return undefined;
  const wanted = [...(await filesAt(root, tip, folder))].filter(([path]) => !('text' in readStored(root, path)));
  const notices: Notice[] = [];
  for (let start = 0; start < wanted.length; start += FILES_AT_A_TIME) {
    const batch = wanted.slice(start, start + FILES_AT_A_TIME);
    const separator = randomUUID();
    const ids = batch.map(([, id]) => `${id}\n`).join('');
    const texts = (await required(root, ['cat-file', `--batch=${separator}`], ids)).split(`${separator}\n`).slice(1);
    for (const [index, [path]] of batch.entries()) {
      writeStored(root, path, texts[index]?.slice(0, -1) ?? '');
      const read = readStored(root, path);
      if (!('text' in read)) notices.push(read);
    }
  }
  return { count: wanted.length - notices.length, notices };
}

/** Several projects of one repository share the branch, each under its own path. */
async function folderInBranch(root: string, remote: string): Promise<string> {
  const remotes = (await required(root, ['remote'])).split('\n');
  if (!remote || remote.startsWith('-') || !remotes.includes(remote))
    throw new InputError(`This repository has no remote called ${shown(remote)}; name one with --remote.`);
  return (await required(root, ['rev-parse', '--show-prefix'])).replace(/\n$/, '');
}

async function fetchBranch(root: string, remote: string): Promise<string | undefined> {
  const [branch, tracking] = [`refs/heads/${HISTORY_BRANCH}`, `refs/remotes/${remote}/${HISTORY_BRANCH}`];
  if ((await required(root, ['ls-remote', remote, branch])) === '') return undefined;
  const quietly = ['--no-tags', '--no-write-fetch-head', '--recurse-submodules=no', '--no-auto-gc'];
  const fetch = ['fetch', ...quietly, remote, `+${branch}:${tracking}`];
  // Another writer in this clone may hold the tracking branch for a moment.
  if ((await git(root, fetch)).status !== 0) await required(root, fetch);
  return commitOf(root, tracking);
}

/** The id of each measurement's content. */
async function filesAt(root: string, tip: string | undefined, folder: string): Promise<Map<StoredPath, string>> {
  const listing = tip ? await required(root, ['ls-tree', '-r', '-z', '--full-tree', tip]) : '';
  return new Map(
    [...listing.matchAll(/(?<=^|\0)100\d+ blob (\w+)\t([^\0]+)/g)].flatMap(([, id = '', path = '']) => {
      const stored = path.slice(folder.length);
      return path.startsWith(folder) && isStoredPath(stored) ? [[stored, id]] : [];
    }),
  );
}

/** Makes a commit that no branch points to. It names no person, and needs no `user.name`. */
async function commitFiles(
  root: string,
  parent: string | undefined,
  files: readonly { path: string; text: string }[],
): Promise<string> {
  const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const branch = `refs/hotpath-lens/${randomUUID()}`;
  const commands = [
    `commit ${branch}\nmark :1\ncommitter Hotpath Lens <> now\n${data('Add measurements')}`,
    parent ? `from ${parent}\n` : '',
    ...files.map(({ path, text }) => `M 100644 inline ${JSON.stringify(path)}\n${data(text)}`),
    `\nget-mark :1\nreset ${branch}\n\n`,
  ];
  return (await required(root, ['fast-import', '--quiet', '--date-format=now'], commands.join(''))).trim();
}

async function required(root: string, args: readonly string[], input?: string): Promise<string> {
  const result = await git(root, args, {}, input);
  if (result.status === 0) return result.stdout;
  throw new InputError(`History is shared through git, and \`git ${args[0]}\` failed: ${causeOf(result)}.`);
}
