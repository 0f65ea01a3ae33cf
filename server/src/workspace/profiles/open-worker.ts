// The entry of dist/profile-worker.js: makes the flame graph of one profile, or of a folder of them, and ends.
import { parentPort, workerData } from 'node:worker_threads';
import { InputError } from '../../common/input-error';
import { viewProfile } from '../../profile/explain';
import type { FlameGraph } from '../../profile/flame-graph';
import { applySourceMaps } from '../../profile/source-maps';
import { topOf } from '../root';
import { readProfilesAt, sourceMapsFor } from './read';
import { sourcesOf } from './sources';

export interface OpenJob {
  readonly root: string;
  readonly path: string;
  readonly label: string;
  readonly useGit: boolean;
}

export type OpenReply = { readonly graph: FlameGraph } | { readonly refusal: string };

async function open({ root, path, label, useGit }: OpenJob): Promise<OpenReply> {
  try {
    const { profile } = await readProfilesAt(path, label, {});
    const sources = await sourcesOf(topOf(root), [], useGit);
    return { graph: viewProfile(applySourceMaps(profile, sourceMapsFor(path, root)), sources) };
  } catch (error) {
    if (error instanceof InputError) return { refusal: error.message };
    throw error;
  }
}

void open(workerData).then((reply) => parentPort?.postMessage(reply));
