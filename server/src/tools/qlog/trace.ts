import { amountsOf, MILLISECOND, SECOND } from '../../results/amounts';
import { at, isObject, type JsonObject, listOf, numberOf, textOf } from '../../results/input/json';
import type { Case } from '../../results/reading';
import { Transfer } from './transfer';

const RTT_UPDATES = new Set(['metrics_updated', 'recovery_metrics_updated', 'metric_update']);

/** What QUIC assumes, in nanoseconds, until it has measured a round trip. */
const INITIAL_RTT = 333e6;

function isInitial(rtt: number | undefined): boolean {
  return rtt !== undefined && Math.round(rtt) === INITIAL_RTT;
}

/** One connection as one end saw it, gathered event by event. */
export class Trace {
  readonly transfer = new Transfer();
  #vantage?: 'client' | 'server';
  /** quinn does not say which end it is, and lets several connections share a trace. */
  readonly #isUnlabelled: boolean;
  #openings = 0;
  #firstSent?: number;
  #isAnswered = false;
  /** Nanoseconds in the unit of round-trip times, once a value has shown it. */
  #rttUnit?: number;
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
    this.#isUnlabelled = this.#vantage === undefined && type !== 'network';
    this.#readEvent = eventReader(header);
    this.#unit = timeUnitOf(header);
    this.#logsLossEvents = ![fileTitle, at(header, 'title')].some((title) => textOf(title)?.startsWith('quiche'));
  }

  /** Answers whether the event made sense. */
  add(raw: unknown): boolean {
    // Streaming writers close the list with an empty event, to be spared a trailing comma.
    if (raw === null || (typeof raw === 'object' && Object.keys(raw).length === 0)) return true;
    const event = this.#readEvent(raw);
    if (!event) return false;
    if (RTT_UPDATES.has(event.name)) return this.#update(event);
    if (event.name === 'packet_lost') this.#counts.lost += 1;
    if (event.name !== 'packet_sent' && event.name !== 'packet_received') return true;
    const isSent = event.name === 'packet_sent';
    this.#counts[isSent ? 'sent' : 'received'] += 1;
    if (isSent) this.#firstSent ??= event.time;
    else this.#isAnswered = this.#firstSent !== undefined;
    if (this.#isUnlabelled) this.#followHandshake(at(event.data, 'header'), isSent);
    const isRequest = isSent === (this.#vantage === 'client');
    return listOf(at(event.data, 'frames')).every((frame) => this.#frame(frame, event.time, isRequest));
  }

  /** The trace as one run of a scenario. */
  toCase(): Case {
    if (!this.#vantage)
      return { sections: {}, failure: 'has a trace that does not say whether a client or a server wrote it' };
    if (this.#openings > 1)
      return { sections: {}, failure: 'has a trace of several connections, so give each a file of its own' };
    const [minRtt, smoothedRtt] = [this.#recovery.minRtt, this.#recovery.smoothedRtt].map(
      (stated) => stated && stated * (this.#rttUnit ?? this.#unit),
    );
    const measuredRtt = isInitial(minRtt) && isInitial(smoothedRtt) ? undefined : minRtt;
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

  /** The client is the end that sends the first Initial packet. */
  #followHandshake(header: unknown, isSent: boolean): void {
    if (textOf(at(header, 'packet_type'))?.toLowerCase() !== 'initial') return;
    this.#vantage ??= isSent ? 'client' : 'server';
    if (isSent && qlogNumber(at(header, 'packet_number')) === 0) this.#openings += 1;
  }

  /**
   * Releases of quinn before May 2026 log round-trip times in seconds, and nothing in the header tells them from later
   * ones. The assumed value shows the unit. Failing that the first sample does, being no longer than the wait for it.
   */
  #rttUnitShownBy(minRtt: number, time: number): number | undefined {
    const assumed = [this.#unit, SECOND].find((unit) => isInitial(minRtt * unit));
    if (assumed || !this.#isUnlabelled) return assumed ?? this.#unit;
    if (this.#firstSent === undefined || !this.#isAnswered) return undefined;
    return minRtt * SECOND <= 2 * (time - this.#firstSent) ? SECOND : this.#unit;
  }

  #update({ data, time }: QlogEvent): boolean {
    this.#counts.updates += 1;
    const minRtt = qlogNumber(at(data, 'min_rtt'));
    if (minRtt) this.#rttUnit ??= this.#rttUnitShownBy(minRtt, time);
    const fields = [
      ['minRtt', at(data, 'min_rtt')],
      ['smoothedRtt', at(data, 'smoothed_rtt')],
      ['lostTotal', at(data, 'cf_lost_packets', 'total')],
    ] as const;
    return fields.every(([name, stated]) => {
      if (stated === undefined) return true;
      const value = qlogNumber(stated) ?? Number.NaN;
      this.#recovery[name] = value;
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
