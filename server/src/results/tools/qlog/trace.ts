import { at, listOf, textOf } from '../../input/json';
import type { Case } from '../../reading';
import { amountsOf } from '../amounts';
import { eventReader, type QlogEvent, qlogNumber, timeUnitOf } from './events';
import { Transfer } from './transfer';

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
