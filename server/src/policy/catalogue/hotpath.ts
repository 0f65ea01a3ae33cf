import { metric, resource } from './rows';
import type { MetricSpec, ResourceSpec, Unit } from './types';

function cost(unit: Unit, what: string, each: string): MetricSpec[] {
  return [
    metric('avg', unit, `Mean ${what} per ${each}.`),
    metric('total', unit, `Total ${what} in the run. It also grows with the number of ${each}s.`),
    metric('P', unit, `A percentile of the ${what} per ${each}.`),
  ];
}

function span(prefix: string, what: string): MetricSpec[] {
  return [
    metric(`${prefix}_avg`, 'duration', `Mean time ${what}.`),
    metric(`${prefix}_P`, 'duration', `A percentile of the time ${what}.`),
  ];
}

const errors = metric('errors', 'count', 'Operations that failed.');
const allocRemedy = 'build with the `hotpath-alloc` feature';

export const hotpathResources: readonly ResourceSpec[] = [
  resource({
    name: 'functions',
    dialect: 'policy',
    noun: 'function',
    countKey: 'calls',
    floor: 2,
    doc: 'Functions and blocks marked with `measure`, `measure_all` or `measure_block!`.',
    keyDoc: 'the full function name, or its label',
    sections: [
      {
        family: 'timing',
        title: 'Function timing',
        reportField: 'functions_timing',
        doc: 'Wall time, nested calls included. It is noisy on shared machines.',
        metrics: cost('duration', 'time', 'call'),
        defaults: { minCalls: 1 },
        remedy: 'build with the `hotpath` feature',
      },
      {
        family: 'icount',
        title: 'Function instructions',
        reportField: 'functions_icount',
        doc: 'Instructions executed under Valgrind, nested calls included. It hardly varies between runs.',
        metrics: cost('instructions', 'instructions', 'call').slice(0, 2),
        defaults: { judged: true, minPercentChange: 2, minCalls: 1, regressAgainst: 'any' },
        remedy: 'build with the `hotpath-callgrind` feature and run under `valgrind --tool=callgrind`',
        undocumentedBudget: true,
      },
      {
        family: 'alloc',
        title: 'Function allocations',
        reportField: 'functions_alloc',
        doc: 'Bytes allocated, or the number of allocations in a report made with `HOTPATH_ALLOC_METRIC=count`.',
        metrics: cost('bytes', 'allocation', 'call'),
        defaults: { judged: true, minPercentChange: 20, minCalls: 1, regressAgainst: 'any' },
        remedy: allocRemedy,
      },
      {
        family: 'cpu',
        title: 'Function CPU samples',
        reportField: 'functions_cpu',
        doc: 'CPU samples taken in each function.',
        metrics: [metric('samples', 'count', 'The samples that were attributed to the function.')],
        defaults: { metrics: ['samples'] },
        remedy: 'build with the `hotpath-cpu` feature',
        shownOnly: true,
      },
    ],
  }),
  resource({
    name: 'sql',
    dialect: 'policy',
    noun: 'query',
    countKey: 'count',
    floor: 0.5,
    composite: true,
    doc: 'SQL statements, with their literals replaced by `?`.',
    keyDoc: '`query | route | source`, with `-` for a missing part',
    sections: [
      {
        family: 'timing',
        title: 'SQL timing',
        reportField: 'sql',
        doc: 'Time spent in each statement.',
        metrics: cost('duration', 'time', 'execution'),
        defaults: {},
        remedy: "instrument the database client with hotpath's SQL support",
      },
    ],
  }),
  resource({
    name: 'http',
    dialect: 'policy',
    noun: 'endpoint',
    countKey: 'count',
    floor: 0.5,
    composite: true,
    doc: 'Outgoing HTTP requests.',
    keyDoc: '`endpoint | route | source`, with `-` for a missing part',
    sections: [
      {
        family: 'timing',
        title: 'HTTP client timing',
        reportField: 'http',
        doc: 'Time and failures of outgoing requests.',
        metrics: [...cost('duration', 'time', 'request'), errors],
        defaults: {},
        remedy: 'wrap the HTTP client in `hotpath::http!`',
      },
    ],
  }),
  resource({
    name: 'server',
    dialect: 'policy',
    noun: 'route',
    countKey: 'count',
    floor: 0.5,
    doc: 'Requests that the program served, by route.',
    keyDoc: 'the route, such as `GET /users/{id}`',
    sections: [
      {
        family: 'timing',
        title: 'Route timing',
        reportField: 'server',
        doc: 'Time, error statuses and downstream calls of each route.',
        metrics: [
          ...cost('duration', 'time', 'request'),
          metric('status_4xx', 'count', 'Responses with a 4xx status.'),
          metric('status_5xx', 'count', 'Responses with a 5xx status.'),
          metric('sql_per_request', 'number', 'SQL statements per request.'),
          metric('http_per_request', 'number', 'Outgoing HTTP requests per request.'),
        ],
        defaults: { judged: true },
        remedy: 'wrap the router in `hotpath::axum!`',
      },
      {
        family: 'alloc',
        title: 'Route allocations',
        reportField: 'server',
        doc: 'Memory allocated while each route was served.',
        metrics: [
          ...cost('bytes', 'allocation', 'request'),
          metric('bytes_per_request', 'bytes', 'Bytes allocated per request, not rounded.', { plainLimit: true }),
          metric('allocs_per_request', 'number', 'Allocations per request.'),
        ],
        defaults: { judged: true, minPercentChange: 2, regressAgainst: 'any' },
        remedy: `wrap the router in \`hotpath::axum!\` and ${allocRemedy}`,
      },
    ],
  }),
  resource({
    name: 'mutexes',
    dialect: 'policy',
    noun: 'mutex',
    countKey: 'count',
    doc: 'Mutexes wrapped in `hotpath::mutex!`.',
    keyDoc: 'the label',
    sections: [
      {
        family: 'timing',
        title: 'Mutex timing',
        reportField: 'mutexes',
        doc: 'Time spent waiting for each mutex and holding it.',
        metrics: [...span('wait', 'spent waiting for the lock'), ...span('acquire', 'for which the lock was held')],
        defaults: { metrics: ['wait_avg', 'acquire_avg'] },
        remedy: 'wrap a mutex in `hotpath::mutex!`',
      },
    ],
  }),
  resource({
    name: 'rw_locks',
    dialect: 'policy',
    noun: 'lock',
    countKey: 'count',
    doc: 'Read-write locks wrapped in `hotpath::rw_lock!`. The count is reads plus writes.',
    keyDoc: 'the label',
    sections: [
      {
        family: 'timing',
        title: 'Read-write lock timing',
        reportField: 'rw_locks',
        doc: 'Time that readers and writers spent waiting for each lock and holding it.',
        metrics: [
          ...span('read_wait', 'that a reader waited'),
          ...span('write_wait', 'that a writer waited'),
          ...span('read_acquire', 'for which a reader held the lock'),
          ...span('write_acquire', 'for which a writer held the lock'),
        ],
        defaults: { metrics: ['read_wait_avg', 'write_wait_avg', 'read_acquire_avg', 'write_acquire_avg'] },
        remedy: 'wrap a lock in `hotpath::rw_lock!`',
      },
    ],
  }),
  resource({
    name: 'channels',
    dialect: 'policy',
    noun: 'channel',
    countKey: 'sent_count',
    doc: 'Channels wrapped in `hotpath::channel!`.',
    keyDoc: 'the label',
    sections: [
      {
        family: 'flow',
        title: 'Channel flow',
        reportField: 'channels',
        doc: 'Delay, backlog and message rates of each channel.',
        metrics: [
          ...span('delay', 'from send to receive'),
          metric('max_queue_size', 'count', 'The most messages that were waiting at once.'),
          metric('sent_per_sec', 'rate', 'Messages sent per second.', { worse: 'down' }),
          metric('received_per_sec', 'rate', 'Messages received per second.', { worse: 'down' }),
        ],
        defaults: { metrics: ['delay_avg', 'max_queue_size'] },
        remedy: 'wrap a channel in `hotpath::channel!`',
      },
    ],
  }),
  resource({
    name: 'io',
    dialect: 'policy',
    noun: 'operation',
    countKey: 'count',
    composite: true,
    doc: 'Reads, writes, flushes and shutdowns of streams wrapped in `hotpath::io!`.',
    keyDoc: '`label | operation | -`',
    sections: [
      {
        family: 'flow',
        title: 'I/O flow',
        reportField: 'io',
        doc: 'Time, failures and throughput of each operation on each stream.',
        metrics: [
          ...cost('duration', 'time', 'operation'),
          errors,
          metric('bytes_per_sec', 'throughput', 'Bytes moved per second.', { worse: 'down' }),
        ],
        defaults: { metrics: ['avg', 'errors', 'bytes_per_sec'] },
        remedy: 'wrap a stream in `hotpath::io!`',
      },
    ],
  }),
  resource({
    name: 'threads',
    dialect: 'policy',
    noun: 'thread',
    countKey: 'count',
    byName: true,
    doc: 'Threads, summed by name. Only those listed in `names` are compared, and Linux keeps 15 bytes of a name.',
    keyDoc: 'the thread name',
    sections: [
      {
        family: 'alloc',
        title: 'Thread allocations',
        reportField: 'threads',
        doc: 'Bytes allocated by all threads of each listed name.',
        metrics: [metric('total', 'bytes', 'Bytes allocated by all threads with the name.')],
        defaults: { minPercentChange: 20, metrics: ['total'], regressAgainst: 'any' },
        remedy: allocRemedy,
      },
    ],
  }),
];
