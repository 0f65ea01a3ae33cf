import { jsonLines, toolFixture } from './result-files';
import * as made from './tool-results';

export interface FormatSample {
  readonly format: string;
  /** A document, a list of records when there is a `separator`, or plain text. */
  readonly content: unknown;
  /** What comes before each record's line. */
  readonly separator?: string;
}

const sequence = [
  { qlog_version: '0.3', trace: { vantage_point: { type: 'client' } } },
  ...made.transferEvents('client'),
];
const critcmpCase = { criterion_benchmark_v1: { group_id: 'parse' }, criterion_estimates_v1: made.estimates(50) };

/** One healthy result in every shape that a single file can have. */
export const FORMAT_SAMPLES: readonly FormatSample[] = [
  { format: 'benchmarkdotnet', content: made.dotnet([made.dotnetCase('Añadir')]) },
  { format: 'pytest-benchmark', content: made.pytest([made.pytestCase('tests/test_a.py::test_b[1]')]) },
  { format: 'hyperfine-1', content: { results: [made.hyperfineCommand('naïve', { memory_usage_byte: [8, 9, 9] })] } },
  { format: 'hyperfine-2', content: made.hyperfine2([{ command: 'sort', parameters: { size: { value: '1' } } }]) },
  { format: 'criterion-estimates', content: made.estimates(50) },
  { format: 'critcmp', content: { name: 'main', benchmarks: { parse: critcmpCase } } },
  {
    format: 'cargo-criterion',
    content: [made.criterionMessage('parse/small'), { reason: 'group-complete' }],
    separator: '',
  },
  {
    format: 'k6-export',
    content: made.k6Export({ checks: { passes: 9, fails: 1 }, dropped_iterations: { count: 2, rate: 1 } }),
  },
  { format: 'k6-summary', content: made.k6Summary() },
  { format: 'k6-machine-readable', content: made.k6MachineSummary() },
  {
    format: 'k6-points',
    content: made.k6Records([
      { ms: 5, tags: { name: 'café' } },
      { ms: 9, failed: true },
    ]),
    separator: '',
  },
  {
    format: 'oha',
    content: made.oha({ statusCodeDistribution: { 200: 900, 500: 50 }, errorDistribution: { timeout: 50 } }),
  },
  { format: 'wrk2', content: toolFixture('wrk2.txt') },
  { format: 'qlog', content: made.qlog('server', made.transferEvents('server', { lost: 1 })) },
  { format: 'qlog-seq', content: sequence, separator: '\x1e' },
  { format: 'qlog-seq', content: sequence, separator: '' },
  { format: 'custom', content: [{ name: 'first paint', unit: 'µs', value: 12 }] },
];

export function textOfSample({ content, separator }: FormatSample): string {
  if (typeof content === 'string') return content;
  return separator !== undefined && Array.isArray(content)
    ? jsonLines(content, separator)
    : `${JSON.stringify(content, null, 2)}\n`;
}
