import { metric, resource } from './rows';
import type { Direction, MetricSpec, ResourceSpec, Unit } from './types';

function overRuns(name: string, unit: Unit, doc: string, worse: Direction = 'up'): MetricSpec[] {
  return [
    metric(name, unit, doc, { worse }),
    metric(
      `${name}_P`,
      unit,
      `A nearest-rank percentile of \`${name}\` over the scenario's runs.${worse === 'down' ? ' It always describes the worst runs: `p99` is what 99% of the runs reached.' : ''}`,
      { worse },
    ),
  ];
}

export const gateResources: readonly ResourceSpec[] = [
  resource({
    name: 'benchmarks',
    dialect: 'gate',
    noun: 'benchmark',
    countKey: 'count',
    doc: 'The cases of a benchmark tool.',
    keyDoc: "the case's full name, test id or command",
    sections: [
      {
        family: 'timing',
        title: 'Benchmark timing',
        doc: 'Time per operation.',
        metrics: [
          metric('avg', 'duration', 'Mean time per operation.', { bounded: true }),
          metric('min', 'duration', 'The fastest sample.'),
          metric('max', 'duration', 'The slowest sample.'),
          metric(
            'P',
            'duration',
            'A percentile of the samples, which are often means of a batch and not single calls.',
          ),
          metric('ops_per_sec', 'rate', 'Operations per second: one over the mean.', { worse: 'down', bounded: true }),
        ],
        defaults: { metrics: ['avg'], confidence: 'separated' },
        remedy: 'run at least one benchmark to its end',
      },
      {
        family: 'alloc',
        title: 'Benchmark allocations',
        doc: 'Memory allocated per operation.',
        metrics: [
          metric('avg', 'bytes', 'Bytes allocated per operation.'),
          metric('allocs', 'count', 'The number of allocations per operation.'),
        ],
        defaults: { metrics: ['avg'], regressAgainst: 'any' },
        startingMetrics: ['allocs'],
        remedy:
          "add `[MemoryDiagnoser]` in BenchmarkDotNet, pass `-benchmem` to Go or `-prof gc` to JMH, or use Gungraun's DHAT, or Divan's `AllocProfiler` with a benchmark that allocates",
      },
      {
        family: 'memory',
        title: 'Peak memory',
        doc: 'The most resident memory that a command used.',
        metrics: [metric('peak_rss', 'bytes', 'The largest resident set of any run.')],
        defaults: { metrics: ['peak_rss'] },
        remedy: 'use GNU `time -v` or hyperfine 2, or hyperfine 1.20 with one command per file',
      },
      {
        family: 'icount',
        title: 'Benchmark instructions',
        doc: 'Instructions executed. The count hardly varies between runs, even on a busy machine.',
        metrics: [metric('total', 'instructions', 'Instructions executed by the benchmark and its child processes.')],
        defaults: { metrics: ['total'], minPercentChange: 2, regressAgainst: 'any' },
        remedy: 'run with `--measure instructions`, or have Gungraun or hyperfine 2 count them',
      },
    ],
  }),
  resource({
    name: 'load',
    dialect: 'gate',
    noun: 'load test',
    countKey: 'count',
    doc: 'Load tests of a service.',
    keyDoc:
      "`all` for a whole run (or the file's name, if there are several), a k6 selector such as `name:login`, or a trend's name",
    sections: [
      {
        family: 'timing',
        title: 'Latency',
        doc: 'Response time under load.',
        metrics: [
          metric('avg', 'duration', 'Mean response time. It can hide a slow tail.'),
          metric('max', 'duration', 'The slowest response.'),
          metric('P', 'duration', 'A percentile of the response time.'),
        ],
        defaults: { metrics: ['p95', 'p99'] },
        remedy: 'run against a server that answers',
      },
      {
        family: 'flow',
        title: 'Throughput and errors',
        doc: 'How many requests succeeded, and how many did not.',
        metrics: [
          metric('requests_per_sec', 'rate', 'Good responses per second.', { worse: 'down' }),
          metric('error_percent', 'percent', 'The share of requests that failed.'),
          metric('failed_check_percent', 'percent', 'The share of k6 checks that failed.'),
          metric('dropped_iterations', 'count', 'Iterations that k6 could not start in time.'),
        ],
        defaults: { metrics: ['requests_per_sec', 'error_percent'] },
        startingAllowance: {
          amount: 0.1,
          why: 'Allow errors to rise by 0.1 percentage points. Otherwise one failed request after none would count as +100%.',
        },
        remedy: 'run a test that makes HTTP requests',
      },
    ],
  }),
  resource({
    name: 'quic',
    dialect: 'gate',
    noun: 'scenario',
    countKey: 'count',
    doc: 'QUIC transfers, from qlog traces.',
    keyDoc: "the scenario's folder name, `all` for a lone trace, or the file's name if there are several",
    sections: [
      {
        family: 'flow',
        title: 'QUIC transfer',
        doc: 'Delay, goodput and loss. A metric with no percentile is the median over the runs. For loss, it is the worst run.',
        metrics: [
          ...overRuns('min_rtt', 'duration', 'The smallest round-trip time seen.'),
          ...overRuns('queueing_delay', 'duration', 'The last smoothed round-trip time minus the smallest.'),
          ...overRuns('ttfb', 'duration', 'Time from the first request to the first byte of its response.'),
          ...overRuns('goodput', 'throughput', 'Distinct response bytes per second.', 'down'),
          ...overRuns('lost_packets', 'count', 'Packets that the sender declared lost.'),
          ...overRuns('loss_percent', 'percent', 'Lost packets as a share of those sent.'),
        ],
        defaults: { metrics: ['ttfb', 'goodput'] },
        remedy: 'log packet and recovery events in the traces',
      },
    ],
  }),
  resource({
    name: 'pages',
    dialect: 'gate',
    noun: 'page',
    countKey: 'count',
    doc: 'Web pages, as Lighthouse loads them.',
    keyDoc: "the page's path and query, such as `/shop?page=2`, with ` [desktop]` for a desktop run",
    sections: [
      {
        family: 'timing',
        title: 'Page timing',
        doc: 'How soon a page is shown and can be used. With several runs, the median is judged.',
        metrics: [
          metric('lcp', 'duration', 'Largest Contentful Paint.', { bounded: true }),
          metric('tti', 'duration', 'Time to Interactive.', { bounded: true }),
          metric('tbt', 'duration', 'Total Blocking Time.', { bounded: true }),
        ],
        defaults: { metrics: ['lcp', 'tti', 'tbt'], confidence: 'separated' },
        startingAllowance: {
          amount: '50 ms',
          why: 'Allow times to rise by 50 ms. Otherwise any blocking time after none would count as +100%.',
        },
        remedy: 'run Lighthouse with its `performance` category',
      },
      {
        family: 'layout',
        title: 'Layout shift',
        doc: 'How much a page moves while it loads. With several runs, the median is judged.',
        metrics: [metric('cls', 'number', 'Cumulative Layout Shift, which has no unit.')],
        defaults: { metrics: ['cls'] },
        startingAllowance: {
          amount: 0.01,
          why: 'Allow a rise of 0.01. Otherwise any shift after none would count as +100%.',
        },
        remedy: 'run Lighthouse with its `performance` category',
      },
    ],
  }),
  resource({
    name: 'bundles',
    dialect: 'gate',
    noun: 'bundle',
    countKey: 'count',
    doc: 'The bundles that size-limit measures.',
    keyDoc: "the bundle's `name` in size-limit's settings",
    sections: [
      {
        family: 'size',
        title: 'Bundle size',
        doc: 'The size of a bundle, compressed as size-limit is told to.',
        metrics: [metric('size', 'bytes', 'The size in bytes.')],
        defaults: { metrics: ['size'], regressAgainst: 'any' },
        remedy: 'add `@size-limit/file` or one of its presets',
      },
    ],
  }),
  resource({
    name: 'custom',
    dialect: 'gate',
    noun: 'reading',
    countKey: 'count',
    turnsDirection: true,
    doc: 'Readings from a JSON array of `{name, unit, value}`.',
    keyDoc: "the reading's name",
    sections: [
      {
        family: 'reading',
        title: 'Custom readings',
        doc: 'Any figure that a script can write: resident memory, bundle size, page timings.',
        metrics: [metric('value', 'number', 'The reading, in the unit that it states.', { unitFromEntry: true })],
        defaults: { metrics: ['value'] },
        remedy: 'write at least one reading',
      },
    ],
  }),
];
