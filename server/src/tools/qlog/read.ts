import { type Notice, note } from '../../common/notice';
import { amountsOf } from '../../results/amounts';
import type { Content } from '../../results/input/content';
import { at, type JsonObject, listOf } from '../../results/input/json';
import { CUT_OFF, eachRecord } from '../../results/input/records';
import { percentileOf } from '../../results/metric-value';
import type { Distribution } from '../../results/model';
import type { Case, Measured, Reading } from '../../results/reading';
import { Trace } from './trace';

/** A qlog file that is one JSON document, with any number of traces. */
export function readQlogDocument(json: unknown): Reading {
  const faults: string[] = [];
  const headers = listOf(at(json, 'traces') ?? [at(json, 'trace')]);
  // The format lets a placeholder stand for a trace that could not be collected.
  const traces = headers.filter((header) => at(header, 'error_description') === undefined);
  if (traces.length < headers.length) faults.push('it has an error in place of a trace, so collect the traces again');
  const cases = traces.map((header) => openTrace(header, json, faults).toCase());
  return { format: 'qlog', cases, faults, mergeRuns: mergeScenario };
}

/** A header, then one event in each record. */
export async function readQlogRecords(content: Content, separator: string): Promise<Reading> {
  const faults: string[] = [];
  const notices: Notice[] = [];
  const traces: Trace[] = [];
  const take = (record: JsonObject) => {
    if (!('trace' in record)) return traces.at(-1)?.add(record) ?? false;
    traces.push(openTrace(record.trace, record, faults));
    return true;
  };
  const { fault, isCutOff } = await eachRecord(content, take, { separator });
  if (fault) faults.push(fault);
  // Writers often exit without flushing the events that close the connection.
  if (isCutOff && traces.at(-1)?.transfer.isComplete)
    notices.push(note('cut-off', 'The last record is cut off, after the responses had ended.'));
  else if (isCutOff) faults.push(CUT_OFF);
  const cases = traces.map((trace) => trace.toCase());
  return { format: 'qlog-seq', cases, faults, notices, mergeRuns: mergeScenario };
}

function openTrace(header: unknown, file: unknown, faults: string[]): Trace {
  const trace = new Trace(header, at(file, 'title'));
  const unread = listOf(at(header, 'events'))
    .map((event) => trace.add(event))
    .indexOf(false);
  if (unread >= 0) faults.push(`event ${unread + 1} of a trace cannot be read`);
  return trace;
}

const TIMED_SIGNALS = ['min_rtt', 'queueing_delay', 'ttfb', 'goodput'];
const LOSS_SIGNALS = ['lost_packets', 'loss_percent'];

/** Sums up a scenario's repeated runs. Times are the client's to tell, and loss the server's, since it is the sender. */
function mergeScenario(key: string, runs: readonly Case[]): { merged: Case; notices: Notice[] } {
  const traces = runs.flatMap((run) => run.sections['quic.flow'] ?? []);
  const clients = traces.filter(({ basis }) => basis === 'client');
  const servers = traces.filter(({ basis }) => basis === 'server');
  const timed = clients.length > 0 ? clients : servers;
  const senders = servers.length > 0 ? servers : clients;

  const metrics: Record<string, number> = {};
  const distributions: Record<string, Distribution> = {};
  const unreadable: string[] = [];
  let failure = runs.find((run) => run.failure)?.failure;
  for (const signal of [...TIMED_SIGNALS, ...LOSS_SIGNALS]) {
    const isLoss = LOSS_SIGNALS.includes(signal);
    const sources = isLoss ? senders : timed;
    const sorted = sources.flatMap((trace) => trace.metrics[signal] ?? []).sort((a, b) => a - b);
    const value = percentileOf({ rule: 'linear', sorted }, isLoss ? 100 : 50);
    if (sources.some((trace) => trace.unreadable?.includes(signal))) unreadable.push(signal);
    else if (value !== undefined) {
      metrics[signal] = value;
      distributions[`${signal}_`] = { rule: 'nearest-rank', sorted };
      // The runs that went worst are the likeliest to lack a signal, so the others must not speak for them.
      if (sorted.length < sources.length)
        failure ??= `has \`${signal}\` in only ${sorted.length} of its ${sources.length} traces`;
    }
  }
  if (Object.keys(metrics).length === 0) {
    return { merged: { sections: {}, failure: failure ?? 'has no readable packet or recovery events' }, notices: [] };
  }

  const flow: Measured = {
    count: timed.length,
    metrics: { ...metrics, ...ladderOf(distributions) },
    distributions,
    unreadable: unreadable.length > 0 ? unreadable : undefined,
    basis: timed[0]?.basis,
  };
  const notices = [
    clients.length === 0 &&
      note(
        'server-traces-only',
        `\`${key}\` has only server traces: its \`ttfb\` is processing time, and its \`goodput\` a sending rate.`,
      ),
    servers.length === 0 &&
      'lost_packets' in metrics &&
      note(
        'client-traces-only',
        `Loss in \`${key}\` is unverified: a client's trace cannot see loss in the download, so add the server's.`,
      ),
  ];
  return {
    merged: { sections: { 'quic.flow': flow }, failure },
    notices: notices.filter((notice) => notice !== false),
  };
}

/** Time to first byte is the signal whose tail users feel. The other percentiles are answered when a gate asks. */
function ladderOf({ ttfb_: ttfb }: Readonly<Record<string, Distribution>>): Record<string, number> {
  if (ttfb?.rule !== 'nearest-rank' || ttfb.sorted.length < 2) return {};
  return amountsOf(Object.fromEntries([50, 90, 95, 99].map((rank) => [`ttfb_p${rank}`, percentileOf(ttfb, rank)])))
    .metrics;
}
