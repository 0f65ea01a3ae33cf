import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { expect, it } from 'vitest';
import { metricValue } from '../../server/src/results/metric-value';
import { readResultPath } from '../../server/src/workspace/read-path';
import { corpusPath, describeCorpus, hasCorpus } from '../support/corpus';
import { asRun, entryOf, keysOf, type ReadRun } from '../support/result-files';

/** Gets our value for a reference row's case, in the row's unit if that is not a time. */
type Getter = (run: ReadRun, key: string) => number | string | undefined;

const metric =
  (section: string, name: string): Getter =>
  (run, key) => {
    const entry = entryOf(run, section, key);
    return entry && metricValue(entry, name);
  };
const samples: Getter = (run, key) => entryOf(run, 'benchmarks.timing', key)?.count;
const bound =
  (side: 0 | 1): Getter =>
  (run, key) =>
    entryOf(run, 'benchmarks.timing', key)?.bounds?.avg?.[side];
const whole =
  (section: string, name: string): Getter =>
  (run) =>
    metric(section, name)(run, 'all');
const each = (section: string, names: string[]) =>
  Object.fromEntries(names.map((name) => [name, metric(section, name)]));

const benchmarks: Record<string, Getter> = {
  case_count: (run) => keysOf(run, 'benchmarks.timing').length + run.problems.length,
  mean: metric('benchmarks.timing', 'avg'),
  mean_ci_lower: bound(0),
  mean_ci_upper: bound(1),
  samples,
};

/** By tool and reference metric. The others, such as slopes and counts of events, are not read. */
const GETTERS: Record<string, Record<string, Getter>> = {
  benchmarkdotnet: {
    ...benchmarks,
    failed_cases: (run) => run.problems.length,
    p95: metric('benchmarks.timing', 'p95'),
    allocated: metric('benchmarks.alloc', 'avg'),
  },
  criterion: { ...benchmarks, mean_of_samples: metric('benchmarks.timing', 'avg') },
  'pytest-benchmark': { ...benchmarks, median: metric('benchmarks.timing', 'p50'), rounds: samples },
  hyperfine: { ...benchmarks, peak_memory_max: metric('benchmarks.memory', 'peak_rss') },
  k6: {
    ...each('load.timing', ['avg', 'p95', 'p99']),
    count: (run) => entryOf(run, 'load.flow')?.count,
    thresholds_crossed: (run) => run.notes.filter((note) => note.endsWith('was crossed.')).length,
    rate: (run, key) => {
      const { error_percent = Number.NaN, requests_per_sec = Number.NaN } = entryOf(run, 'load.flow')?.metrics ?? {};
      return key === 'http_req_failed' ? error_percent / 100 : requests_per_sec / (1 - error_percent / 100);
    },
  },
  oha: {
    ...each('load.timing', ['p50', 'p95', 'p99', 'p99.9']),
    mean: whole('load.timing', 'avg'),
    ok_responses_per_sec: whole('load.flow', 'requests_per_sec'),
  },
  qlog: Object.fromEntries(
    ['min_rtt', 'queueing_delay', 'lost_packets', 'goodput', 'ttfb'].map((name) => [name, whole('quic.flow', name)]),
  ),
};

/** The reference states these as the file does. We must withhold them. */
const WITHHELD: readonly [file: string, key: RegExp, metric: RegExp][] = [
  ['hyperfine/captured/1.20-inherited-memory.json', /^tiny$/, /memory/],
  ['hyperfine/captured/1.20-params-failures-one-run.json', /^false/, /./],
  ['k6/points.ndjson', /^name:http:/, /./],
  ['k6/captured/1.2.3-points.ndjson', /^name:http:/, /./],
];

function keyOf(name: string): string {
  if (name === '*' || name === 'http_req_duration') return 'all';
  return name.replace(/^http_req_duration\{(.*)\}$/, '$1').replace(/ @ (.*)$/, ' [$1]');
}

async function read(file: string): Promise<ReadRun> {
  if (!/^criterion\/.*\/(benchmark|estimates|sample)\.json$/.test(file))
    return asRun(await readResultPath(corpusPath('tools', file)));
  const tree = corpusPath('tools', ...file.split('/').slice(0, 2));
  return asRun(await readResultPath(tree, { savedBaseline: basename(dirname(file)) }));
}

const rows = (
  hasCorpus ? readFileSync(corpusPath('tools', 'EXPECTED.tsv'), 'utf8').trim().split('\n').slice(1) : []
).flatMap((line) => {
  const [file = '', name = '', reference = '', value = '', unit = ''] = line.split('\t');
  const get = GETTERS[file.split('/')[0] ?? '']?.[reference];
  return get ? [{ file, key: keyOf(name), reference, value, unit, get }] : [];
});

describeCorpus("other tools' real results", () => {
  it('cover every tool', () => {
    expect(new Set(rows.map(({ file }) => file.split('/')[0]))).toEqual(new Set(Object.keys(GETTERS)));
  });

  it.each(rows)('$file: $reference of $key', async ({ file, key, reference, value, unit, get }) => {
    const actual = get(await read(file), key);
    const isWithheld = WITHHELD.some((row) => row[0] === file && row[1].test(key) && row[2].test(reference));
    if (value === 'absent' || isWithheld) return expect(actual).toBeUndefined();
    const expected = Number(value) * (unit === 'ms' ? 1e6 : 1);
    expect(Math.abs(Number(actual) - expected)).toBeLessThanOrEqual(
      expected * (file.startsWith('qlog/') ? 1e-4 : 1e-6),
    );
  });

  it("agree between k6's three files of one run", async () => {
    const files = ['export.json', 'handlesummary.json', 'points.ndjson'];
    for (const run of await Promise.all(files.map((name) => read(`k6/captured/1.2.3-${name}`)))) {
      expect(run.problems.map(({ key }) => key)).toEqual(['name:never']);
      expect(entryOf(run, 'load.timing', 'group:::browse')?.metrics.p95).toBeCloseTo(21_644_804.65);
      // The stream does not state how long the run took.
      expect((entryOf(run, 'load.flow')?.metrics.requests_per_sec ?? 0) / (194.501 * (2 / 3))).toBeCloseTo(1, 1);
    }
  });
});
