import type { Measured } from './functions';

export const P95_OVER_AVG = 1.7;

const PERCENTILES = Object.entries({ p50: 0.9, p95: P95_OVER_AVG, p99: 3.1 });
const ORDERS = PERCENTILES.flatMap((first) => {
  const others = PERCENTILES.filter((other) => other !== first);
  return [others, others.toReversed()].map((rest) => [first, ...rest]);
});

/** A value as a report has it, and the least and the most that it can stand for. */
interface Written {
  readonly text: string;
  readonly least: number;
  readonly most: number;
}

/** The one section that a report has. hotpath rounds its values unless it is built for the Cloud. */
export const REPORTS = {
  timing: { family: 'timing', mode: 'timing', write: exactDuration },
  alloc: { family: 'alloc', mode: 'alloc-bytes', write: exactSize },
  rounded: { family: 'alloc', mode: 'alloc-bytes', write: roundedSize },
} as const;
export type ReportKind = keyof typeof REPORTS;

/** One side as a hotpath report, with the costliest function first as hotpath has it. */
export function reportText(functions: readonly Measured[], side: 'base' | 'head', kind: ReportKind): string {
  const { family, mode, write } = REPORTS[kind];
  const rows = functions
    .flatMap((each, id) => {
      const avg = each[side];
      return avg === undefined ? [] : [{ ...each, id, avg, total: avg * each.calls }];
    })
    .sort((a, b) => b.total - a.total);
  const elapsed = rows.reduce((sum, { total }) => sum + total, 0);
  const data = rows.map(({ id, name, calls, avg, total, file, line }) => ({
    id,
    name,
    calls,
    sampled_calls: calls,
    avg: write(avg).text,
    // hotpath keeps a row's percentiles in a hash map, so their order differs from row to row.
    ...Object.fromEntries(ORDERS[id % ORDERS.length]?.map(([name, scale]) => [name, write(avg * scale).text]) ?? []),
    total: write(total).text,
    percent_total: `${((100 * total) / elapsed).toFixed(2)}%`,
    location: { file, line, column: 8 },
  }));
  return JSON.stringify({
    type: 'hotpath_report',
    version: '0.30.3',
    meta: { rustc: '1.95.0', os: 'linux-x86_64', run: 'native' },
    [`functions_${family}`]: {
      profiling_mode: mode,
      time_elapsed: exactDuration(elapsed).text,
      total_elapsed_ns: elapsed,
      caller_name: 'shop::main',
      percentiles: [50, 95, 99],
      data,
      total_count: data.length,
      included_count: data.length,
    },
  });
}

function exactDuration(nanoseconds: number): Written {
  const [whole, step] = [Math.round(nanoseconds), Math.min(3, Math.floor(Math.log10(nanoseconds) / 3))];
  const text = `${(whole / 1000 ** step).toFixed(3 * step)} ${['ns', 'µs', 'ms', 's'][step]}`;
  return { text, least: whole, most: whole };
}

function exactSize(bytes: number): Written {
  const whole = Math.round(bytes);
  return { text: `${whole} B`, least: whole, most: whole };
}

function roundedSize(bytes: number): Written {
  const step = Math.floor(Math.log2(bytes) / 10);
  if (step === 0) return exactSize(bytes);
  const unit = 1024 ** step;
  const digits = (bytes / unit).toFixed(1);
  const amount = Math.round(Number(digits) * unit);
  return { text: `${digits} ${['B', 'KB', 'MB', 'GB'][step]}`, least: amount - unit / 20, most: amount + unit / 20 };
}
