// Small results in each tool's shape. A test states only the fields that it is about.
import { jsonLines } from './result-files';

type Fields = Record<string, unknown>;

export function dotnetCase(method: string, mean = 100, fields: Fields = {}, statistics: Fields = {}): Fields {
  return {
    FullName: `Shop.Carts.${method}`,
    DisplayInfo: `Carts.${method}: DefaultJob`,
    Namespace: 'Shop',
    Type: 'Carts',
    Method: method,
    MethodTitle: method,
    Parameters: '',
    Statistics: {
      N: 3,
      Mean: mean,
      Min: mean * 0.99,
      Max: mean * 1.01,
      OriginalValues: [mean * 0.99, mean, mean * 1.01],
      ConfidenceInterval: { Lower: mean * 0.98, Upper: mean * 1.02, Level: 12 },
      Percentiles: { P0: mean * 0.99, P50: mean, P95: mean * 1.009, P100: mean * 1.01 },
      ...statistics,
    },
    Memory: { TotalOperations: 1024, BytesAllocatedPerOperation: 64 },
    ...fields,
  };
}

export function dotnet(cases: Fields[], host: Fields = {}, title = 'Shop.Carts-20260101-120000'): Fields {
  const stated = {
    ProcessorName: 'Example CPU',
    OsVersion: 'Windows 11 (10.0.26100.1)',
    Configuration: 'RELEASE',
    ...host,
  };
  return { Title: title, HostEnvironmentInfo: stated, Benchmarks: cases };
}

export function pytestCase(fullname: string, stats: Fields = {}, fields: Fields = {}): Fields {
  const stated = {
    mean: 0.002,
    median: 0.002,
    min: 0.001,
    max: 0.003,
    stddev: 0.001,
    rounds: 3,
    data: [0.001, 0.002, 0.003],
  };
  return { fullname, stats: { ...stated, ...stats }, ...fields };
}

export function pytest(cases: Fields[], machine: Fields = {}): Fields {
  const stated = {
    node: 'build-host-7',
    system: 'Linux',
    release: '6.8.0',
    python_implementation: 'CPython',
    python_version: '3.12.1',
  };
  return { machine_info: { ...stated, cpu: { brand_raw: 'Example CPU', count: 4 }, ...machine }, benchmarks: cases };
}

export function hyperfineCommand(command: string, fields: Fields = {}): Fields {
  return { command, mean: 2, stddev: 1, median: 2, min: 1, max: 3, times: [1, 2, 3], exit_codes: [0, 0, 0], ...fields };
}

export function hyperfine2(commands: Fields[]): Fields {
  const run = (value: number) => ({
    time_wall_clock: { value, unit: 'second' },
    memory_peak_resident: { value: 4096, unit: 'byte' },
    exit_code: 0,
  });
  const summary = { time_wall_clock: { unit: 'second', count: 3, mean: 2, stddev: 1, median: 2, min: 1, max: 3 } };
  return {
    schema_version: 2,
    metadata: { hyperfine_version: '2.0.0', platform: { os: 'Linux', architecture: 'x86_64' } },
    results: commands.map((fields) => ({ measurements: [1, 2, 3].map(run), summary, ...fields })),
  };
}

export function estimates(mean: number): Fields {
  const estimate = (value: number) => ({
    point_estimate: value,
    confidence_interval: { lower_bound: value - 1, upper_bound: value + 1 },
  });
  return { mean: estimate(mean), median: estimate(mean), std_dev: estimate(2), slope: estimate(mean * 2) };
}

/** The files of one saved measurement, such as `parse/new`. */
export function criterionFiles(folder: string, id: string, mean: number): Fields {
  const [group_id, function_id = null, value_str = null] = id.split('/');
  return {
    [`${folder}/benchmark.json`]: { full_id: id, group_id, function_id, value_str },
    [`${folder}/estimates.json`]: estimates(mean),
    [`${folder}/sample.json`]: { iters: [10, 20, 30], times: [10 * (mean - 2), 20 * mean, 30 * (mean + 2)] },
  };
}

export function criterionMessage(id: string, fields: Fields = {}): Fields {
  const mean = { estimate: 50, lower_bound: 49, upper_bound: 51 };
  const samples = { iteration_count: [1, 2], measured_values: [49, 102] };
  return { reason: 'benchmark-complete', id, unit: 'ns', ...samples, mean, typical: { estimate: 70 }, ...fields };
}

export function oha(fields: Fields = {}): Fields {
  return {
    summary: { successRate: 1, total: 10, average: 0.002, slowest: 0.05, requestsPerSec: 100 },
    latencyPercentiles: { p50: 0.001, p95: 0.004, p99: 0.01 },
    statusCodeDistribution: { 200: 1000 },
    errorDistribution: {},
    ...fields,
  };
}

export const K6_TREND = { avg: 10, min: 1, med: 8, max: 90, 'p(90)': 20, 'p(95)': 30 };

export function k6Export(metrics: Fields = {}): Fields {
  const stated = {
    http_req_duration: K6_TREND,
    http_reqs: { count: 400, rate: 40 },
    http_req_failed: { passes: 0, fails: 400, value: 0 },
    iterations: { count: 400, rate: 40 },
  };
  return { root_group: {}, metrics: { ...stated, ...metrics } };
}

export function k6Summary(metrics: Fields = {}): Fields {
  const stated = {
    http_req_duration: { type: 'trend', contains: 'time', values: K6_TREND },
    http_reqs: { type: 'counter', contains: 'default', values: { count: 400, rate: 40 } },
    http_req_failed: { type: 'rate', contains: 'default', values: { passes: 100, fails: 300, rate: 0.25 } },
  };
  return { root_group: {}, state: { testRunDurationMs: 10_000 }, metrics: { ...stated, ...metrics } };
}

export function k6MachineSummary(): Fields {
  const rate = (name: string, matches: number) => ({
    name,
    type: 'rate',
    values: { matches, total: 400, rate: matches / 400 },
  });
  const metrics = [
    { name: 'http_reqs', type: 'counter', contains: 'default', values: { count: 400 } },
    { name: 'http_req_duration', type: 'trend', contains: 'time', values: K6_TREND },
    rate('http_req_failed', 100),
  ];
  const results = { metrics, checks: { metrics: [rate('checks_succeeded', 360)] } };
  return { metadata: { k6Version: '1.5.0' }, config: { duration: 10, script: 'const token = "hunter2";' }, results };
}

interface K6Request {
  readonly ms: number;
  readonly failed?: boolean;
  readonly tags?: Fields;
}

/** A stream whose requests end one second apart. */
export function k6Records(requests: readonly K6Request[], submetrics: Fields[] = []): Fields[] {
  const declare = (metric: string, data: Fields) => ({ type: 'Metric', data: { name: metric, ...data }, metric });
  return [
    declare('http_req_duration', { type: 'trend', contains: 'time', submetrics }),
    declare('http_reqs', { type: 'counter', contains: 'default' }),
    declare('http_req_failed', { type: 'rate', contains: 'default' }),
    ...requests.flatMap(({ ms, failed, tags }, index) =>
      Object.entries({ http_req_duration: ms, http_reqs: 1, http_req_failed: failed ? 1 : 0 }).map(
        ([metric, value]) => ({
          metric,
          type: 'Point',
          data: { time: new Date(1e12 + index * 1000).toISOString().replace('Z', '000001Z'), value, tags },
        }),
      ),
    ),
  ];
}

export function streamFrame(time: number, name: 'packet_sent' | 'packet_received', frame: Fields): Fields {
  return { time, name: `transport:${name}`, data: { frames: [{ frame_type: 'stream', stream_id: 0, ...frame }] } };
}

export function rttUpdate(time: number, data: Fields): Fields {
  return { time, name: 'recovery:metrics_updated', data };
}

/** A request at 100 ms, and 2,000 bytes of response, which end 50 ms after they begin. */
export function transferEvents(vantage: 'client' | 'server', { ttfb = 50, lost = 0 } = {}): Fields[] {
  const [request, response] =
    vantage === 'client'
      ? (['packet_sent', 'packet_received'] as const)
      : (['packet_received', 'packet_sent'] as const);
  return [
    rttUpdate(50, { min_rtt: 50, smoothed_rtt: 53 }),
    streamFrame(100, request, { length: 40 }),
    streamFrame(100 + ttfb, response, { length: 1000 }),
    ...Array.from({ length: lost }, () => ({ time: 100 + ttfb, name: 'recovery:packet_lost', data: {} })),
    streamFrame(150 + ttfb, response, { offset: 1000, length: 1000, fin: true }),
  ];
}

export function qlog(
  vantage: 'client' | 'server',
  events: unknown[] = transferEvents(vantage),
  trace: Fields = {},
): Fields {
  return { qlog_version: '0.3', traces: [{ vantage_point: { type: vantage }, events, ...trace }] };
}

export function qlogSequence(events: unknown[], header: Fields = {}, separator = '\x1e'): string {
  return jsonLines(
    [{ qlog_version: '0.3', trace: { vantage_point: { type: 'client' } }, ...header }, ...events],
    separator,
  );
}
