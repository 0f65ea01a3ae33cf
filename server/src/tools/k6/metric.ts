import type { Distribution } from '../../results/model';

/** One of k6's metrics, in the same shape whichever file it came from. Values are as stated, and unchecked. */
export interface K6Metric {
  /** With any selector, such as `http_req_duration{name:login}`. */
  readonly name: string;
  /** Whether each threshold was crossed. The streamed points do not say. */
  readonly thresholds: readonly { readonly expression: string; readonly crossed?: boolean }[];
  /** Absent where the file does not say what a metric contains. */
  readonly isTime?: boolean;
  readonly trend?: Trend;
  readonly counter?: { readonly count: unknown; readonly perSecond: unknown };
  /** `hits` are the non-zero points: k6 calls them passes, also where each is a failed request. */
  readonly rate?: { readonly hits: unknown; readonly total: unknown };
}

export interface Trend {
  /** By k6's names, such as `med` and `p(95)`, in milliseconds. */
  readonly stats: Readonly<Record<string, unknown>>;
  /** In nanoseconds. */
  readonly distribution?: Distribution;
  /** How far the distribution's values may be off, as a share of each. */
  readonly error?: number;
}

export function splitSelector(name: string): { parent: string; selector?: string } {
  const brace = name.indexOf('{');
  return brace > 0 && name.endsWith('}')
    ? { parent: name.slice(0, brace), selector: name.slice(brace + 1, -1) }
    : { parent: name };
}

/** Built-in parts of a request, and sums of several. They are noisy, so they count only once a threshold names them. */
export function isIncidental(name: string): boolean {
  return /^(http_req_(blocked|connecting|tls_handshaking|sending|waiting|receiving)|group_duration|iteration_duration)$/.test(
    name,
  );
}
