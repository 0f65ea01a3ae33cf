import { amountsOf, MILLISECOND } from '../../results/amounts';
import { at, isObject, type JsonObject, listOf, numberOf, textOf } from '../../results/input/json';
import type { Case } from '../../results/reading';

const RTT_UPDATES = new Set(['metrics_updated', 'recovery_metrics_updated', 'metric_update']);

/** What QUIC assumes, in nanoseconds, until it has measured a round trip. */
const INITIAL_RTT = 333e6;

/** One connection as one end saw it, gathered event by event. */
export class Trace {
  readonly transfer = new Transfer();
  readonly #vantage?: 'client' | 'server';
  readonly #readEvent: (raw: unknown) => QlogEvent | undefined;
  readonly #unit: number;
  readonly #logsLossEvents: boolean;
  /** Updates are partial, so each field is carried forward by itself. */
  readonly #recovery: { minRtt?: number; smoothedRtt?: number; lostTotal?: number } = {};
  readonly #counts = { sent: 0, received: 0, lost: 0, updates: 0 };

  constructor(header: unknown, fileTitle: unknown) {
    const type = textOf(at(header, 'vantage_point', 'type'))?.toLowerCase();
    const side = type === 'network' ? textOf(at(header, 'vantage_point', 'flow'))?.toLowerCase() : type;
    this.#vantage = side === 'client' || side === 'server' ? side : undefined;
    this.#readEvent = eventReader(header);
    this.#unit = timeUnitOf(header);
    this.#logsLossEvents = ![fileTitle, at(header, 'title')].some((title) => textOf(title)?.startsWith('quiche'));
  }

  /** Answers whether the event made sense. */
  add(raw: unknown): boolean {
    const event = this.#readEvent(raw);
    if (!event) return false;
    if (RTT_UPDATES.has(event.name)) return this.#update(event.data);
    if (event.name === 'packet_lost') this.#counts.lost += 1;
    if (event.name !== 'packet_sent' && event.name !== 'packet_received') return true;
    const isSent = event.name === 'packet_sent';
    this.#counts[isSent ? 'sent' : 'received'] += 1;
    const isRequest = isSent === (this.#vantage === 'client');
    return listOf(at(event.data, 'frames')).every((frame) => this.#frame(frame, event.time, isRequest));
  }

  /** The trace as one run of a scenario. */
  toCase(): Case {
    if (!this.#vantage)
      return { sections: {}, failure: 'has a trace that does not say whether a client or a server wrote it' };
    const { minRtt, smoothedRtt } = this.#recovery;
    const measuredRtt = minRtt === INITIAL_RTT && smoothedRtt === INITIAL_RTT ? undefined : minRtt;
    const { sent, received } = this.#counts;
    const lost = this.#lost();
    const signals = amountsOf({
      min_rtt: measuredRtt,
      // Correcting for the peer's delay in acknowledging can put the smoothed time a little under the smallest.
      queueing_delay:
        measuredRtt === undefined || smoothedRtt === undefined ? undefined : Math.max(0, smoothedRtt - measuredRtt),
      ttfb: this.transfer.timeToFirstByte,
      goodput: this.transfer.goodput,
      lost_packets: lost,
      loss_percent: lost === undefined || sent === 0 ? undefined : (100 * lost) / sent,
    });
    const isUnanswered = this.transfer.isUnanswered || (this.#vantage === 'client' && sent > 0 && received === 0);
    return {
      sections: { 'quic.flow': { ...signals, basis: this.#vantage } },
      failure: isUnanswered ? 'has a trace in which no response came, so check that the server was up' : undefined,
    };
  }

  /** No loss event means no loss only where the writer logs recovery, and would have logged one. */
  #lost(): number | undefined {
    const { lost, updates } = this.#counts;
    return this.#recovery.lostTotal ?? (lost > 0 || (updates > 0 && this.#logsLossEvents) ? lost : undefined);
  }

  #update(data: unknown): boolean {
    this.#counts.updates += 1;
    const fields = [
      ['minRtt', at(data, 'min_rtt'), this.#unit],
      ['smoothedRtt', at(data, 'smoothed_rtt'), this.#unit],
      ['lostTotal', at(data, 'cf_lost_packets', 'total'), 1],
    ] as const;
    return fields.every(([name, stated, scale]) => {
      if (stated === undefined) return true;
      const value = qlogNumber(stated) ?? Number.NaN;
      this.#recovery[name] = value * scale;
      return value >= 0;
    });
  }

  #frame(frame: unknown, time: number, isRequest: boolean): boolean {
    if (textOf(at(frame, 'frame_type'))?.toLowerCase() !== 'stream') return true;
    const stream = qlogNumber(at(frame, 'stream_id') ?? at(frame, 'id'));
    // The other streams carry HTTP/3's control data and pushes.
    if (stream === undefined || stream % 4 !== 0) return stream !== undefined;
    const isFinal = at(frame, 'fin') === true;
    const statedOffset = at(frame, 'offset');
    const statedLength = [at(frame, 'length'), at(frame, 'raw', 'payload_length'), at(frame, 'raw', 'length')].find(
      (each) => each !== undefined,
    );
    const offset = statedOffset === undefined ? 0 : qlogNumber(statedOffset);
    const length = statedLength === undefined && isFinal ? 0 : qlogNumber(statedLength);
    if (offset === undefined || length === undefined || offset < 0 || length < 0) return false;
    if (isFinal && !isRequest) this.transfer.finish(stream);
    if (length > 0 && isRequest) this.transfer.request(stream, time);
    else if (length > 0) this.transfer.respond(stream, time, offset, length);
    return true;
  }
}

interface QlogEvent {
  /** Without its category, which the drafts renamed. */
  readonly name: string;
  /** Nanoseconds since the first event. */
  readonly time: number;
  readonly data: unknown;
}

const RUNNING_FORMATS = new Set<unknown>(['delta', 'relative_to_previous_event']);

/** Nanoseconds in the unit of a trace's times and round-trip times. */
function timeUnitOf(trace: unknown): number {
  return at(trace, 'configuration', 'time_units') === 'us' ? MILLISECOND / 1000 : MILLISECOND;
}

/** Early drafts write numbers as strings. */
function qlogNumber(value: unknown): number | undefined {
  return numberOf(typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value);
}

/** Gives every draft's events one shape. The result must be called on them in order, since times may be running sums. */
function eventReader(trace: unknown): (raw: unknown) => QlogEvent | undefined {
  const columns = listOf(at(trace, 'event_fields')).map((column) => textOf(column)?.toLowerCase() ?? '');
  const format = at(trace, 'common_fields', 'time_format');
  const unit = timeUnitOf(trace);
  let first: number | undefined;
  let clock = 0;
  return (raw) => {
    const event: JsonObject = isObject(raw)
      ? raw
      : Object.fromEntries(columns.map((column, index) => [column, at(raw, index)]));
    const name = textOf(event.name ?? event.event ?? event.event_type ?? event.type);
    const stated = qlogNumber(event.time ?? event.relative_time ?? event.delta_time);
    if (name === undefined || stated === undefined) return undefined;
    const isRunning = 'delta_time' in event || RUNNING_FORMATS.has(event.time_format ?? format);
    clock = isRunning ? clock + stated : stated;
    first ??= clock;
    return {
      name: name.slice(name.lastIndexOf(':') + 1).toLowerCase(),
      time: (clock - first) * unit,
      data: event.data,
    };
  };
}

/** The requests and responses of one connection. Times are in nanoseconds. */
class Transfer {
  #firstRequest?: { readonly stream: number; readonly time: number };
  #lastNewByte?: number;
  #bytes = 0;
  readonly #responses = new Map<number, { firstTime: number; ranges: [start: number, end: number][] }>();
  readonly #requested = new Set<number>();
  readonly #finished = new Set<number>();

  request(stream: number, time: number): void {
    this.#requested.add(stream);
    if (!this.#firstRequest || time < this.#firstRequest.time) this.#firstRequest = { stream, time };
  }

  respond(stream: number, time: number, offset: number, length: number): void {
    const response = this.#responses.get(stream) ?? { firstTime: time, ranges: [] };
    this.#responses.set(stream, response);
    response.firstTime = Math.min(response.firstTime, time);
    const added = cover(response.ranges, offset, offset + length);
    this.#bytes += added;
    if (added > 0) this.#lastNewByte = Math.max(this.#lastNewByte ?? time, time);
  }

  finish(stream: number): void {
    this.#finished.add(stream);
  }

  get isUnanswered(): boolean {
    return this.#requested.size > 0 && this.#bytes === 0;
  }

  get isComplete(): boolean {
    return this.#requested.size > 0 && [...this.#requested].every((stream) => this.#finished.has(stream));
  }

  get timeToFirstByte(): number | undefined {
    const response = this.#firstRequest && this.#responses.get(this.#firstRequest.stream);
    return response && this.#firstRequest && response.firstTime - this.#firstRequest.time;
  }

  /** Bytes per second. A transfer within one tick of the log's clock has no measurable rate. */
  get goodput(): number | undefined {
    if (!this.#firstRequest || this.#lastNewByte === undefined) return undefined;
    const elapsed = this.#lastNewByte - this.#firstRequest.time;
    return elapsed === 0 ? undefined : (this.#bytes * 1e9) / elapsed;
  }
}

/** Adds a range to sorted, separate ranges, and answers how many of its bytes are new: a retransmission adds none. */
function cover(ranges: [number, number][], start: number, end: number): number {
  // Data mostly arrives in order, so the search starts from the end.
  const from = ranges.findLastIndex(([, rangeEnd]) => rangeEnd < start) + 1;
  const to = ranges.findLastIndex(([rangeStart]) => rangeStart <= end) + 1;
  const touched = ranges.slice(from, to);
  const merged: [number, number] = [
    Math.min(start, touched[0]?.[0] ?? start),
    Math.max(end, touched.at(-1)?.[1] ?? end),
  ];
  ranges.splice(from, touched.length, merged);
  return touched.reduce((size, [rangeStart, rangeEnd]) => size - (rangeEnd - rangeStart), merged[1] - merged[0]);
}
