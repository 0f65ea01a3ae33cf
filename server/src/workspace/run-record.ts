import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { at, countOf, listOf, textOf } from '../results/input/json';
import type { Machine, Run } from '../results/model';
import { FORMAT_VERSION } from '../results/stored/version';
import { orNothing, readText } from './disk';

/** A dot keeps it from being taken for a result. */
const FILE = '.run.json';

/** What `run` knows about its results, and most tools do not write. */
export interface RunRecord {
  readonly against: string;
  readonly exact: boolean;
  readonly machine: Machine;
  readonly harness: { readonly paths: readonly string[]; readonly hash: string };
  /** By the name of the side's folder. */
  readonly sides: Readonly<Record<string, SideRecord>>;
  /** Why both sides may have run the same code. They become notes of the verdict. */
  readonly doubts: readonly string[];
}

interface SideRecord {
  readonly commit: string;
  readonly uncommitted?: boolean;
  readonly createdAt: string;
  /** Tells when other results have been put in the side's place. */
  readonly fingerprint: string;
}

export function writeRunRecord(folder: string, record: RunRecord): void {
  const document = { type: 'hotpath_lens_run', version: FORMAT_VERSION, ...record };
  writeFileSync(join(folder, FILE), `${JSON.stringify(document, null, 2)}\n`);
}

export function fingerprintOf({ tables }: Run): string {
  const values = tables.map(({ entries }) => entries.map(({ key, metrics }) => [key, metrics]));
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 16);
}

/** The run that was read from `path`, with the commit, time and machine from the record beside it. */
export function withRunRecord(run: Run, path: string): Run {
  // The results can be judged without it, so a damaged record counts as none.
  const record: unknown = orNothing(() => JSON.parse(readText(join(dirname(path), FILE)) ?? ''));
  const side = at(record, 'sides', basename(path));
  if (!side || at(side, 'fingerprint') !== fingerprintOf(run)) return run;
  const { conditions } = run;
  const machine = (name: keyof Machine) => at(record, 'machine', name);
  return {
    ...run,
    notes: [...run.notes, ...listOf(at(record, 'doubts')).flatMap((doubt) => textOf(doubt) ?? [])],
    // In CI a tool may take its commit from the job, and so give the baseline the candidate's.
    commit: textOf(at(side, 'commit')) ?? run.commit,
    uncommitted: at(side, 'uncommitted') === true || undefined,
    createdAt: run.createdAt ?? textOf(at(side, 'createdAt')),
    conditions: {
      ...conditions,
      cpu: conditions.cpu ?? textOf(machine('cpu')),
      cores: conditions.cores ?? countOf(machine('cores')),
      os: conditions.os ?? textOf(machine('os')),
      architecture: conditions.architecture ?? (conditions.os ? undefined : textOf(machine('architecture'))),
    },
  };
}
