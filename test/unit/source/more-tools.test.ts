import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { Origin } from '../../../server/src/results/model';
import { targetOf } from '../../../server/src/source/target';
import { SourceIndex } from '../../../server/src/workspace/source';
import { readRun, toolFixture } from '../../support/result-files';
import { check, checkNot, manifest, only } from './project';

const from = (origin: Origin) => ({ resource: 'benchmarks', key: 'any', origin });

it.each([
  ['go', 'go.txt', ['fmt.Sprintf("size-%d", size)', 'fmt.Sprintf("size-%d", size)', 'BenchmarkTalks']],
  ['google-benchmark', 'google-benchmark.json', ['BM_Sum<int>', 'BM_Sum<int>', 'BM_Sum', 'BM_Sum<long>', 'BM_Root']],
  ['rust', 'divan.txt', ['squares', 'squares', 'addition', 'grow']],
  ['rust', 'libtest.txt', ['squares']],
  ['rust', 'gungraun.txt', ['squares', 'squares']],
  ['vitest-5', 'vitest-5.json', ["'toSorted'", "'sort'"]],
])('the real results of %s in %s are found in their program', async (folder, results, names) => {
  const root = resolve('test/fixtures/benchmarks', folder);
  const entries = (await readRun(toolFixture(results))).tables[0]?.entries ?? [];
  const found = await new SourceIndex(root, root).locateAll(entries.map((entry) => targetOf('benchmarks', entry)));
  expect(
    found.map(
      ({ place }) => place && readFileSync(place.path, 'utf8').slice(place.name.start.offset, place.name.end.offset),
    ),
  ).toEqual(names);
});

describe('Go', () => {
  const text = `package a
// func BenchmarkSort(b *testing.B) {}
func «1:BenchmarkSort»(b *testing.B) {
	b.Run(«2:"few words"», func(b *testing.B) {
		b.Run(«3:"size="+n», func(b *testing.B) {})
	})
	b.Run("twice", run)
	b.Run("twice", run)
	for _, c := range cases {
		b.Run(c.name, func(b *testing.B) { b.Run(«4:"cold"», run) })
	}
}
`;
  const files = (mark: number) => ({
    'go.mod': 'module m\n',
    'a/a_test.go': only(mark, text),
    'b/a_test.go': only(0, text),
  });

  it.each([
    ['', 1],
    ['/few_words', 2],
    ['/few_words-2', 2],
    ['/few_words/size=10', 3],
    ['/twice', 1],
    ['/from_table', 1],
    ['/from_table/cold', 4],
  ])('BenchmarkSort%s', (rest, mark) =>
    check(from({ kind: 'go', package: 'm/a', name: `BenchmarkSort${rest}` }), files(mark)),
  );

  it("is never in another module's package", () =>
    checkNot('not-found', from({ kind: 'go', package: 'other/a', name: 'BenchmarkSort' }), files(0)));
});

describe('JMH', () => {
  const text = `package a;
class Base { @Benchmark public void «1:inherited»() {} }
public class Maps extends Base {
  public void get(int key) {}
  @Benchmark @Fork(1) public void «2:get»() {}
  public static class Small { @org.openjdk.jmh.annotations.Benchmark public void «3:get»() {} }
}
`;

  it.each([
    ['Maps.inherited', 1],
    ['Maps.get', 2],
    ['Maps.Small.get', 3],
  ])('%s', (name, mark) => check(from({ kind: 'jmh', benchmark: `a.${name}` }), { 'Maps.java': only(mark, text) }));

  it('is never in another package', () =>
    checkNot('not-found', from({ kind: 'jmh', benchmark: 'b.Maps.get' }), { 'Maps.java': only(0, text) }));
});

describe('Google Benchmark', () => {
  const text = `#define SMALL(f) \\
  BENCHMARK(BM_Copy)->Arg(8)
// BENCHMARK(BM_Copy)->Arg(8);
const char* help = "BENCHMARK(BM_Copy)->Arg(8)";
BENCHMARK(«1:BM_Copy»)->Arg(8);
BENCHMARK(«2:BM_Copy»)
    ->Args({64, 2})->UseRealTime();
BENCHMARK_TEMPLATE(«3:BM_Map», std::map<int, int>)->Range(1, 1'000);
BENCHMARK_DEFINE_F(Store, «4:Open»)(benchmark::State& state) { open(")"); }
BENCHMARK_REGISTER_F(Store, Open)->Threads(2);
int main() { benchmark::RegisterBenchmark(«5:"by hand"», run); }
`;
  const target = (name: string) => from({ kind: 'google-benchmark', name });

  it.each([
    ['BM_Copy/8', 1],
    ['BM_Copy/64/2/real_time', 2],
    ['BM_Map<std::map<int, int>>/8', 3],
    ['Store/Open/threads:2', 4],
    ['by hand', 5],
  ])('%s', (name, mark) => check(target(name), { 'a.cc': only(mark, text) }));

  it('does not choose between two registrations', () =>
    checkNot('ambiguous', target('BM_Copy/9'), { 'a.cc': only(0, text) }));
});

describe('Vitest', () => {
  const text = `const first = <T>(items: T[]): T => items[0] as T;
describe('small', () => {
  bench(«1:'sort'», () => {});
});
describe.each([1, 2])('size %i', (size: number) => {
  bench.skipIf(slow)(«2:"sort"», () => {});
  bench(«3:\`map \${size}\`», () => {});
});
bench(«4:'sort'», () => {});
bench(title, () => {});
`;
  const target = (name: string) => from({ kind: 'vitest', file: 'src/a.bench.ts', name });

  it.each([
    ['small > sort', 1],
    ['size 2 > sort', 2],
    ['size 2 > map 2', 3],
    ['sort', 4],
  ])('%s', (name, mark) =>
    check(target(name), { 'src/a.bench.ts': only(mark, text), 'src/b.bench.ts': only(0, text) }),
  );

  it('does not guess at a computed title', () =>
    checkNot('not-found', target('other'), { 'src/a.bench.ts': only(0, text) }));
});

it('Divan tells two bench targets apart, and libtest does not guess', async () => {
  const files = (attribute: string, mark: number) => ({
    'Cargo.toml': manifest(),
    'benches/one.rs': only(0, `${attribute} fn part1() {}`),
    'benches/two.rs': only(mark, `${attribute} fn «1:part1»() {}`),
  });
  await check(from({ kind: 'divan', path: 'two::part1::u8::t=4' }), files('#[divan::bench]', 1));
  await checkNot('ambiguous', from({ kind: 'libtest', path: 'part1' }), files('#[bench]', 0));
});
