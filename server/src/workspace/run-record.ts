import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type Notice, warning } from '../common/notice';
import { sentences } from '../common/wording';
import type { Run } from '../results/model';
import type { RunRecord, SideRecord } from '../results/stored/run-record';
import { FORMAT_VERSION } from '../results/stored/version';
import type { CodeState } from './code-changes';
import { digestOf } from './digest';
import { orNothing, readText } from './disk';

/** A dot keeps it from being taken for a result. */
export const RUN_RECORD = '.run.json';

export function writeRunRecord(folder: string, record: RunRecord): void {
  const document = { type: 'hotpath_lens_run', version: FORMAT_VERSION, ...record };
  writeFileSync(join(folder, RUN_RECORD), `${JSON.stringify(document, null, 2)}\n`);
}

/** The record in a benchmark's folder. Nothing if there is none, or if it is damaged or from a later release. */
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

/** A run with what the record beside it adds. Only head has the notices and the state of the code. */
interface RecordedSide {
  readonly run: Run;
  readonly notices?: readonly Notice[];
  readonly code?: CodeState;
}

/** Gives the run that was read from `path` its commit, time and machine. Results that were put there later get nothing. */
export async function withRunRecord(run: Run, path: string): Promise<RecordedSide> {
  const [folder, name] = [dirname(path), basename(path)];
  const record = await readRunRecord(folder);
  if (!record && name === 'head' && existsSync(join(folder, RUN_RECORD))) {
    const message = `The ${RUN_RECORD} beside these results cannot be read, so any warnings of their run are missing. Run the benchmark again, or update Hotpath Lens.`;
    return { run, notices: [warning('passed-over', message, { subject: RUN_RECORD })] };
  }
  const side = record?.sides[name];
  if (!record || !side || side.fingerprint !== fingerprintOf(run)) return { run };
  const { conditions } = run;
  const { machine, changes, notices = [], doubts = [] } = record;
  const recorded: Run = {
    ...run,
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
  if (name !== 'head') return { run: recorded };
  const code = changes && { commit: side.commit, changes, measuredAt: Date.parse(side.createdAt) };
  return { run: recorded, code, notices: [...notices, ...doubts.map((message) => warning('same-code', message))] };
}

function fingerprintOf({ tables }: Run): string {
  const values = tables.map(({ entries }) => entries.map(({ key, metrics }) => [key, metrics]));
  return digestOf(JSON.stringify(values));
}

export function failedRunFile(root: string, benchmark: string): string {
  return join(root, '.hotpath', '.failed', `${benchmark}.json`);
}

/** The earlier results are kept when a run fails, so they need a sign that they are not of the latest code. */
export function writeFailedRun(root: string, benchmark: string, message: string): void {
  const path = failedRunFile(root, benchmark);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify({ version: FORMAT_VERSION, date: new Date().toISOString(), message })}\n`);
}

/** A warning if a run of the benchmark has failed since results were written. */
export async function failedRunSince(root: string, benchmark: string, written: number): Promise<Notice[]> {
  const text = readText(failedRunFile(root, benchmark));
  if (text === undefined) return [];
  const { failedRun } = await import('../results/stored/run-record');
  const failure = orNothing(() => failedRun.parse(JSON.parse(text)));
  if (failure && Date.parse(failure.date) < written) return [];
  const message = sentences(
    'These results are from before the latest run, which failed.',
    failure?.message,
    'Fix that, and run the benchmark again.',
  );
  return [warning('stale-results', message ?? '')];
}
