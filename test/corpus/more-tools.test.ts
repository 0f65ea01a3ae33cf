import { expect, it } from 'vitest';
import { readResultPath } from '../../server/src/workspace/read-path';
import { corpusPath, describeCorpus } from '../support/corpus';
import { asRun, entryOf, keysOf } from '../support/result-files';

const read = async (file: string) => asRun(await readResultPath(corpusPath('more-tools', file)));

describeCorpus('real results of Go, JMH, Google Benchmark, Vitest and the Rust harnesses', () => {
  it.each([
    ['go-text/crc-old.txt', 36, 0],
    ['go-text/fiber-duplicate-names.txt', 4, 0],
    ['go-text/captured-1.26.txt', 12, 1],
    ['go-json/captured-1.26.json', 12, 1],
    ['jmh/jcasbin-three-modes.json', 86, 0],
    ['jmh/jcasbin-two-modes.json', 37, 0],
    ['jmh/single-shot-nan.json', 12, 0],
    ['google-benchmark/bigo-mixed-units.json', 14, 0],
    ['google-benchmark/repetitions-old.json', 31, 0],
    ['vitest/cleverbrush.json', 60, 0],
    ['vitest/elowdb-old.json', 1, 0],
    ['divan/nested-groups.txt', 14, 0],
    ['divan/sort.txt', 6, 0],
    ['libtest/aho-corasick.txt', 84, 0],
    ['libtest/criterion-bencher.txt', 4, 0],
    ['libtest/failed.txt', 2, 1],
  ])('%s has %d times and %d problems', async (file, times, problems) => {
    const run = await read(file);
    expect([keysOf(run, 'benchmarks.timing').length, run.problems.length]).toEqual([times, problems]);
  });

  it.each([
    [
      'go-text/fiber-duplicate-names.txt',
      'timing.avg',
      'github.com/gofiber/fiber/v3/middleware/csrf.BenchmarkAppendMsgitem',
      0.3733,
    ],
    [
      'go-json/testify.json',
      'timing.avg',
      'github.com/go-openapi/testify/v2/internal/assertions.Benchmark_isEmpty',
      24.44,
    ],
    [
      'jmh/blake3-gc.json',
      'alloc.avg',
      'pt.kcry.blake3.benchmark.Blake3Benchmark.newHasher(dataLen=16384, hashLen=256) [avgt]',
      5008.001,
    ],
    ['google-benchmark/bigo-mixed-units.json', 'timing.avg', 'BM_NotBadTimeUnit', 4e8],
    ['divan/nested-groups.txt', 'timing.avg', 'day_02_parsing_bench::big::regex_intro', 1_016_000],
    ['libtest/aho-corasick.txt', 'timing.avg', 'dense::ac_one_prefix_byte_every_match', 112_957],
    ['gungraun/v7-example.json', 'icount.total', 'test_lib_bench_intro::fibonacci::bench_fibonacci_with_config', 687],
    [
      'gungraun/v6-callgrind-dhat.json',
      'icount.total',
      'test_lib_bench_iter::my_group::bench_allocation::measure_just_nested_setup_0',
      56,
    ],
  ])('%s: %s of %s', async (file, name, key, value) => {
    const [family, metric = ''] = name.split('.');
    expect(entryOf(await read(file), `benchmarks.${family}`, key)?.metrics[metric]).toBeCloseTo(value, 3);
  });

  it.each([
    ['google-benchmark/cut-off-1.9.1.json', /cut off/],
    ['divan/appended-runs.txt', /keep one run in a file/],
    ['divan/two-machines.txt', /keep one run in a file/],
    ['gungraun/v6-old-only.txt', /previous run's values/],
    ['libtest/cycles.txt', /not measured in a unit of time/],
  ])('%s cannot be judged', async (file, cause) => {
    const said = await read(file).then(
      ({ problems }) => problems.map(({ message }) => message).join('\n'),
      (error: Error) => error.message,
    );
    expect(said).toMatch(cause);
  });
});
