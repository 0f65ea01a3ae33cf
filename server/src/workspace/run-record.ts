import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { warning, withNotices } from '../common/notice';
import type { Run } from '../results/model';
import type { RunRecord, SideRecord } from '../results/stored/run-record';
import { FORMAT_VERSION } from '../results/stored/version';
import { orNothing, readText } from './disk';

/** A dot keeps it from being taken for a result. */
export const RUN_RECORD = '.run.json';

export function writeRunRecord(folder: string, record: RunRecord): void {
  const document = { type: 'hotpath_lens_run', version: FORMAT_VERSION, ...record };
  writeFileSync(join(folder, RUN_RECORD), `${JSON.stringify(document, null, 2)}\n`);
}

/** The record in a benchmark's folder. The results can be judged without it, so a damaged one counts as none. */
export async function readRunRecord(folder: string): Promise<RunRecord | undefined> {
  const text = readText(join(folder, RUN_RECORD));
  if (text === undefined) return undefined;
  // Most results have no record, and need not pay for loading zod.
  const { runRecord } = await import('../results/stored/run-record');
  return orNothing(() => runRecord.parse(JSON.parse(text)));
}

/** What to record about a side that has just been measured. */
export function sideRecordOf(run: Run, state: Pick<SideRecord, 'commit' | 'uncommitted'>): SideRecord {
  return { ...state, createdAt: new Date().toISOString(), fingerprint: fingerprintOf(run) };
}

/** The run that was read from `path`, with the commit, time and machine from the record beside it. */
export async function withRunRecord(run: Run, path: string): Promise<Run> {
  const record = await readRunRecord(dirname(path));
  const side = record?.sides[basename(path)];
  if (!record || !side || side.fingerprint !== fingerprintOf(run)) return run;
  const { conditions } = run;
  const { machine, doubts = [], notices = [] } = record;
  const said = [...notices, ...doubts.map((message) => warning('same-code', message))];
  return {
    ...withNotices(run, basename(path) === 'head' ? said : []),
    // In CI a tool may take its commit from the job, and so give the baseline head's.
    commit: side.commit,
    uncommitted: side.uncommitted || undefined,
    createdAt: run.createdAt ?? side.createdAt,
    conditions: {
      ...conditions,
      cpu: conditions.cpu ?? machine.cpu,
      cores: conditions.cores ?? machine.cores,
      os: conditions.os ?? machine.os,
      architecture: conditions.architecture ?? (conditions.os ? undefined : machine.architecture),
    },
  };
}

function fingerprintOf({ tables }: Run): string {
  const values = tables.map(({ entries }) => entries.map(({ key, metrics }) => [key, metrics]));
  return createHash('sha256').update(JSON.stringify(values)).digest('hex').slice(0, 16);
}
