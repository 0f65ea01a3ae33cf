import { mkdirSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { FlameGraph } from '../../profile/flame-graph';
import type { StoredExplanation } from '../../profile/stored';
import { FORMAT_VERSION } from '../../results/stored/version';
import { localFolder, orNothing, readText } from '../disk';

/** Profiles explain one run, so the next run removes them. */
export const PROFILES_FOLDER = '.profiles';

export function profilesFolder(root: string, benchmark: string): string {
  return join(root, '.hotpath', benchmark, PROFILES_FOLDER);
}

/** It is written last, so a change to this file says that there is a new explanation. */
export function explanationPath(root: string, benchmark: string): string {
  return join(profilesFolder(root, benchmark), 'explanation.json');
}

function flameGraphPath(root: string, benchmark: string): string {
  return join(profilesFolder(root, benchmark), 'flame-graph.json');
}

export function saveExplanation(
  root: string,
  benchmark: string,
  stored: StoredExplanation,
  flameGraph: FlameGraph,
): void {
  localFolder(root);
  mkdirSync(profilesFolder(root, benchmark), { recursive: true });
  const documents = [
    [flameGraphPath(root, benchmark), flameGraph],
    [explanationPath(root, benchmark), { type: 'hotpath_lens_explanation', version: FORMAT_VERSION, ...stored }],
  ] as const;
  for (const [path, document] of documents) {
    // An editor may be reading it.
    writeFileSync(`${path}.${process.pid}`, JSON.stringify(document));
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** The latest explanation of a benchmark. It can be made again, so a damaged one counts as none. */
export function readExplanation(root: string, benchmark: string): Promise<StoredExplanation | undefined> {
  return readStored(explanationPath(root, benchmark), (schemas, json) => schemas.storedExplanation.parse(json));
}

export function readFlameGraph(root: string, benchmark: string): Promise<FlameGraph | undefined> {
  return readStored(flameGraphPath(root, benchmark), (schemas, json) => schemas.storedFlameGraph.parse(json));
}

async function readStored<T>(
  path: string,
  parse: (schemas: typeof import('../../profile/stored'), json: unknown) => T,
) {
  const text = readText(path);
  if (text === undefined) return undefined;
  const schemas = await import('../../profile/stored');
  return orNothing(() => parse(schemas, JSON.parse(text)));
}
