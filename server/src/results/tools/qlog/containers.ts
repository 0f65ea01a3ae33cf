import type { Content } from '../../input/content';
import { at, type JsonObject, listOf } from '../../input/json';
import { CUT_OFF, eachRecord } from '../../input/records';
import type { Reading } from '../../reading';
import { mergeScenario } from './scenario';
import { Trace } from './trace';

/** A qlog file that is one JSON document, with any number of traces. */
export function readQlogDocument(json: unknown): Reading {
  const faults: string[] = [];
  const headers = listOf(at(json, 'traces') ?? [at(json, 'trace')]);
  // The format lets a placeholder stand for a trace that could not be collected.
  const traces = headers.filter((header) => at(header, 'error_description') === undefined);
  if (traces.length < headers.length) faults.push('it has an error in place of a trace, so collect the traces again');
  const cases = traces.map((header) => openTrace(header, json, faults).toCase());
  return { tool: 'qlog', format: 'qlog', cases, faults, mergeRuns: mergeScenario };
}

/** A header, then one event in each record. */
export async function readQlogRecords(content: Content, separator: string): Promise<Reading> {
  const faults: string[] = [];
  const notes: string[] = [];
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
    notes.push('The last record is cut off, after the responses had ended.');
  else if (isCutOff) faults.push(CUT_OFF);
  const cases = traces.map((trace) => trace.toCase());
  return { tool: 'qlog', format: 'qlog-seq', cases, faults, notes, mergeRuns: mergeScenario };
}

function openTrace(header: unknown, file: unknown, faults: string[]): Trace {
  const trace = new Trace(header, at(file, 'title'));
  const unread = listOf(at(header, 'events'))
    .map((event) => trace.add(event))
    .indexOf(false);
  if (unread >= 0) faults.push(`event ${unread + 1} of a trace cannot be read`);
  return trace;
}
