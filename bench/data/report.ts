import type { Measured } from './functions';

export const P95_OVER_AVG = 1.7;

/** One side as an exact hotpath report, with the costliest function first as hotpath has it. */
export function reportText(functions: readonly Measured[], side: 'base' | 'head'): string {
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
    avg: duration(avg),
    p50: duration(avg * 0.9),
    p95: duration(avg * P95_OVER_AVG),
    p99: duration(avg * 3.1),
    total: duration(total),
    percent_total: `${((100 * total) / elapsed).toFixed(2)}%`,
    location: { file, line, column: 8 },
  }));
  return JSON.stringify({
    type: 'hotpath_report',
    version: '0.30.3',
    meta: { rustc: '1.95.0', os: 'linux-x86_64', run: 'native' },
    functions_timing: {
      profiling_mode: 'timing',
      time_elapsed: duration(elapsed),
      total_elapsed_ns: elapsed,
      description: 'Function execution time metrics.',
      caller_name: 'shop::main',
      percentiles: [50, 95, 99],
      data,
      total_count: data.length,
      included_count: data.length,
    },
  });
}

function duration(nanoseconds: number): string {
  const step = Math.min(3, Math.floor(Math.log10(nanoseconds) / 3));
  return `${(Math.round(nanoseconds) / 1000 ** step).toFixed(3 * step)} ${['ns', 'µs', 'ms', 's'][step]}`;
}
