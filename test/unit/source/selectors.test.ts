import { readFileSync } from 'node:fs';
import { relative } from 'node:path';
import { describe, expect, test } from 'vitest';
import { mayHoldBenchmarks } from '../../../server/src/common/benchmark-marker';
import { benchmarksIn, recipeFor } from '../../../server/src/service/source-benchmarks';
import { type Files, manifest, Project } from './project';

/** The recipe of each benchmark in the first file, by name. Paths start from the project's folder. */
async function recipes(files: Files) {
  const project = new Project(files);
  const file = project.index.file(project.path(Object.keys(files)[0] ?? ''));
  const found = file ? await benchmarksIn(file) : [];
  if (found.length > 0) expect(mayHoldBenchmarks(file?.text ?? '')).toBe(true);
  const named = found.map(async (each) => {
    const recipe = await recipeFor(project.folder, each, {});
    const line = recipe.command.join(' ').replaceAll(`${project.folder}/`, '');
    return [each.name, { ...recipe, line, cwd: relative(project.folder, recipe.cwd) }] as const;
  });
  return Object.fromEntries(await Promise.all(named));
}

/** The word that follows `before` in each benchmark's command. */
async function filters(before: string, files: Files): Promise<Record<string, string | undefined>> {
  const all = Object.entries(await recipes(files));
  return Object.fromEntries(all.map(([name, { command }]) => [name, command[command.indexOf(before) + 1]]));
}

const table = (command: string, more = '') => ({
  'hotpath/benchmarks.toml': `[suite]\ncommand = ${JSON.stringify(command.split(' '))}\n${more}`,
});

test('ordinary code is not even parsed for benchmarks', () => {
  const texts = ['// The benchmark is in benches/.', 'workbench.open()', 'def test_total(cart):', 'let bench = 1;'];
  expect(texts.filter(mayHoldBenchmarks)).toEqual([]);
});

describe('Criterion', () => {
  test('each filter is anchored and escaped, and a group stands for its computed names', async () => {
    const source = `fn all(c: &mut Criterion) {
        c.bench_function("fib (20)", |b| b.iter(|| 1));
        // c.bench_function("gone", |b| b.iter(|| 1));
        let mut group = c.benchmark_group("sort");
        group.bench_function("c++", |b| b.iter(|| 1));
        group.bench_with_input(BenchmarkId::new("quick", n), &n, |b, n| b.iter(|| 1));
      }
      fn sizes(c: &mut Criterion) {
        let mut group = c.benchmark_group("sizes");
        group.bench_with_input(BenchmarkId::from_parameter(n), &n, |b, n| b.iter(|| 1));
      }
      fn helper(group: &mut BenchmarkGroup<WallTime>) { group.bench_function("read", |b| b.iter(|| 1)); }`;
    expect(await filters('--', { 'benches/a.rs': source, 'Cargo.toml': manifest() })).toEqual({
      'fib (20)': String.raw`^fib \(20\)$`,
      'sort/c++': String.raw`^sort/c\+\+$`,
      'sort/quick': '^sort/quick(/|$)',
      'sizes/*': '^sizes/',
      '*/read': '/read$',
    });
  });

  test("only the target that holds the file runs, with its features and the table's", async () => {
    const { fib } = await recipes({
      'core/benches/all/fib.rs': 'fn f(c: &mut Criterion) { c.bench_function("fib", |b| b.iter(|| 1)); }',
      'core/benches/all/main.rs': 'mod fib;',
      'core/benches/other.rs': '',
      'core/Cargo.toml': manifest('core', '[[bench]]\nname = "all"\nrequired-features = ["big"]\n'),
      ...table('cargo +beta bench --workspace --features simd old -- --sample-size 10', 'prepare = ["make"]\n'),
    });
    expect(fib).toMatchObject({
      line: 'cargo +beta bench --bench all --features big --features simd -- ^fib$ --noplot --sample-size 10',
      cwd: 'core',
      prepare: ['make'],
      benchmark: 'suite',
    });
  });
});

describe('pytest-benchmark', () => {
  const SOURCE = `import pytest
def test_sort(benchmark): benchmark(sorted, [])
def test_plain(benchmark_data): pass
def helper(benchmark): benchmark(sorted, [])
@pytest.fixture
def test_fixture(benchmark): pass
@pytest.mark.parametrize("benchmark", ["mmlu"])
def test_score(benchmark): pass
class TestParse:
    def test_big(self, size=max(1, 2), *,  # Sized by hand (for now):
                 benchmark: Fixture) -> None: pass
class Mixin:
    def test_shared(self, benchmark): pass
`;

  test('a test that takes the fixture is run by its node id', async () => {
    expect(await filters('pytest', { 'tests/test_a.py': SOURCE })).toEqual({
      test_sort: 'tests/test_a.py::test_sort',
      'TestParse::test_big': 'tests/test_a.py::TestParse::test_big',
    });
  });

  test("a table's paths and filters go, and its launcher and lengths stay", async () => {
    const files = { 'test_a.py': SOURCE, ...table('uv run pytest tests -k parse --benchmark-max-time 2') };
    expect((await recipes(files)).test_sort?.line).toMatch(
      /^uv run pytest test_a.py::test_sort --benchmark-max-time 2 --/,
    );
  });

  test('without a table, the virtual environment is used, and each side imports its own `src`', async () => {
    const files = { 'test_a.py': SOURCE, 'src/app.py': '', '.venv/pyvenv.cfg': '' };
    expect((await recipes(files)).test_sort?.env).toMatchObject({ PYTHONPATH: expect.stringMatching(/^src\b/) });
  });

  test("another tool's table is not used, and a script's is", async () => {
    const benchmarkWith = async (command: string) =>
      (await recipes({ 'test_a.py': SOURCE, ...table(command) })).test_sort?.benchmark;
    expect([await benchmarkWith('k6 run load.js'), await benchmarkWith('make bench')]).toEqual(['default', 'suite']);
  });
});

test('BenchmarkDotNet is given the whole name, through nested, generic and abstract classes', async () => {
  const source = `namespace Shop;
    public class Carts {
      [GlobalSetup] public void Setup() {}
      [BenchmarkCategory("Benchmark(")] public void Helper() {}
      [Arguments(1), Benchmark(Baseline = true)] public void Add(int count) {}
      public class Inner { [Benchmark] public void Add() {} }
    }
    public class Lists<T> { [Benchmark] public void Fill() {} }
    public abstract class Base { [Benchmark] public void Shared() {} }`;
  expect(await filters('--filter', { 'perf/Carts.cs': source, 'perf/Perf.csproj': '' })).toEqual({
    'Carts.Add': 'Shop.Carts.Add',
    'Carts.Inner.Add': 'Shop.Carts?Inner.Add',
    'Lists.Fill': 'Shop.Lists<*>.Fill',
    'Base.Shared': '*.Shared',
  });
});

describe('Go', () => {
  const SOURCE = `package a
    func BenchmarkParse(b *testing.B) {
      b.Run("big input (1.5)", func(b *testing.B) {
        b.Run(fmt.Sprintf("a/n=%d", n), func(b *testing.B) {})
      })
      b.Run(each.name, func(b *testing.B) {})
      server.Run("localhost", handler)
    }
    func Benchmarker(b *testing.B) {}
    func BenchmarkHelper(b *testing.B, size int) {}`;

  test('each level is anchored, and spelt as Go rewrites it', async () => {
    expect(await filters('-bench', { 'a/a_test.go': SOURCE })).toEqual({
      BenchmarkParse: '^BenchmarkParse$',
      'BenchmarkParse/big_input_(1.5)': String.raw`^BenchmarkParse$/^big_input_\(1\.5\)$`,
      'BenchmarkParse/big_input_(1.5)/a/n=*': String.raw`^BenchmarkParse$/^big_input_\(1\.5\)$/^a$/^n=[^/]*$`,
    });
  });

  test("only its package runs, with the table's tags", async () => {
    const files = { 'a/a_test.go': SOURCE, ...table('go test -tags=simd -bench . -benchtime 100ms -count 6 ./...') };
    expect((await recipes(files)).BenchmarkParse).toMatchObject({
      line: 'go test -run ^$ -bench ^BenchmarkParse$ -benchmem -count 1 -tags=simd -benchtime 100ms .',
      cwd: 'a',
    });
  });
});

describe('Rust attributes', () => {
  const inFixture = (name: string) => ({
    [`benches/${name}.rs`]: readFileSync(`test/fixtures/benchmarks/rust/benches/${name}.rs`, 'utf8'),
    'Cargo.toml': manifest(),
  });

  test("Divan's filter takes every case, under the names that it shows", async () => {
    expect(await filters('--', inFixture('timed'))).toEqual({
      squares: '^[^:]+::squares(::|$)',
      'plain numbers::add': '^[^:]+::plain numbers::add(::|$)',
      'plain numbers::grow': '^[^:]+::plain numbers::grow(::|$)',
    });
  });

  test("Gungraun's has an id only where there are cases", async () => {
    const files = inFixture('counted');
    files['benches/counted.rs'] += '#[library_benchmark]\nfn once() {}';
    expect(await filters('--', files)).toEqual({ squares: '*::squares::*', once: '*::once' });
  });

  test("libtest's is the whole path below the crate", async () => {
    const found = await recipes({
      'src/text/split.rs': 'mod tests { #[bench] fn words(b: &mut Bencher) {} #[test] fn plain() {} }',
      'src/lib.rs': 'pub mod text;',
      'Cargo.toml': manifest(),
    });
    expect(Object.values(found).map(({ line }) => line)).toEqual([
      'cargo +nightly bench --lib -- --exact text::split::tests::words',
    ]);
  });
});

describe('JMH', () => {
  const SOURCE = `package shop; import org.openjdk.jmh.annotations.*;
    @Fork(2) public class Carts {
      @Setup public void fill() {}
      @Benchmark public void add() {}
      @Benchmark @Group("both") public void read() {}
      public abstract static class Base { @Benchmark public void shared() {} }
    }`;

  test('the filter is the whole name, or that of the group', async () => {
    expect(await filters('org.openjdk.jmh.Main', { 'Carts.java': SOURCE, 'pom.xml': '' })).toEqual({
      'Carts.add': String.raw`^shop\.Carts\.add$`,
      'Carts.read': String.raw`^shop\.Carts\.both$`,
      'Carts.Base.shared': String.raw`\.shared$`,
    });
  });

  test('lengths that the file or the table sets stay', async () => {
    const found = await recipes({ 'Carts.java': SOURCE, ...table('java -Xmx1g -jar b.jar Old -wi 1') });
    expect(found['Carts.add']?.line).toMatch(/^java -Xmx1g -jar b.jar \S+add\$ -wi 1 -i 3 -r 1s -prof/);
  });
});

describe('Google Benchmark', () => {
  const SOURCE = '#include <benchmark/benchmark.h>\nBENCHMARK(BM_Sum)->Arg(8);\nBENCHMARK_TEMPLATE(BM_Map, int, long);';

  test("the table's filter is replaced", async () => {
    const found = await recipes({ 'a.cc': SOURCE, ...table('out/a --benchmark_filter=Old --benchmark_out={out}/a') });
    expect(found.BM_Sum?.line).toBe('out/a --benchmark_out={out}/a --benchmark_filter=^BM_Sum(/|$)');
    expect('BM_Map<int, long>/8').toMatch(new RegExp(found['BM_Map<int,long>']?.env.BENCHMARK_FILTER ?? '$.'));
  });

  test("it asks for a table, and Catch2's macro gets no lens", async () => {
    await expect(recipes({ 'a.cc': SOURCE })).rejects.toThrow('no default command');
    expect(await recipes({ 'a.cc': 'BENCHMARK("sum") { return 1; };' })).toEqual({});
  });
});

test("Vitest's pattern holds every title, and another library's `bench` gets no lens", async () => {
  const body = "describe('sort', () => { bench('a.b (1)', f); bench.skip('slow', f); });";
  const found = await recipes({ 'a.bench.ts': `import { bench, describe } from 'vitest';\n${body}` });
  expect(Object.keys(found)).toEqual(['sort > a.b (1)']);
  expect(found['sort > a.b (1)']?.command).toContain(String.raw`--testNamePattern=^ ?sort (?:> )?a\.b \(1\)$`);
  expect(await recipes({ 'a.bench.ts': `import { bench } from 'mitata';\n${body}` })).toEqual({});
});
