import { at } from '../input/json';
import type { Run } from '../model';
import { restoredNotices, type StoredNotices, storedNotices } from './notices';
import { FORMAT_VERSION, requireKnownVersion } from './version';

export type StoredRun = Omit<Run, 'notices' | 'embeddedPolicy'> & StoredNotices;

const TYPE = 'hotpath_lens_baseline';

export function isStoredRun(json: unknown): boolean {
  return at(json, 'type') === TYPE;
}

export async function readStoredRun(json: unknown): Promise<Run> {
  requireKnownVersion(at(json, 'version'), 'baseline');
  const { checked, run } = await import('./schema');
  return restored(checked(run, at(json, 'run'), 'baseline'));
}

/** The document for a baseline. `about` goes first, where a reviewer of the file sees it. */
export function storedRun(run: Run, about: Readonly<Record<string, unknown>>): Record<string, unknown> {
  return { type: TYPE, version: FORMAT_VERSION, ...about, run: storable(run) };
}

/** The embedded policy is left out, because the policy that judged is stored in its own right. */
export function storable({ embeddedPolicy: _, notices, ...run }: Run): StoredRun {
  return { ...run, ...storedNotices(notices) };
}

export function restored({ problems, warnings, notes, ...run }: StoredRun): Run {
  return { ...run, notices: restoredNotices({ problems, warnings, notes }) };
}
