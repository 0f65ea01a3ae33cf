import { describe, test } from 'vitest';
import type { Origin } from '../../../server/src/results/model';
import { check, checkNot, only } from './project';

const from = (origin: Origin) => ({ resource: 'benchmarks', key: 'any', origin });

describe('C#', () => {
  const files = (mark: number) => ({
    'Perf/Hashes.cs': only(
      mark,
      `namespace Shop { namespace Perf {
  public partial class Hashes<T> : Shared.Common<T> {
    // 🦀 void Md5() {}
    private void Md5(int seed) {}
    [Benchmark(Description = "}")] public byte[] «1:Md5»() => null;
    public class Inner { [Benchmark] public void «2:Md5»() {} }
  }
} }`,
    ),
    'Perf/More.cs': only(
      mark,
      'namespace Shop.Perf;\npartial class Hashes<T> { [Benchmark] public void «3:Sha»() {} }',
    ),
    'Perf/Common.cs': only(mark, 'namespace Shared;\nclass Common<T> { [Benchmark] public void «4:Copy»() {} }'),
    'Other/Hashes.cs': 'namespace Other;\nclass Hashes { [Benchmark] public void Md5() {} [Benchmark] void Crc() {} }',
    'Perf/obj/Hashes.cs': 'namespace Shop.Perf;\nclass Hashes { [Benchmark] public void Md5() {} }',
  });
  const method = (type: string, name: string) => from({ kind: 'csharp', namespace: 'Shop.Perf', type, method: name });

  test.each([
    ['Hashes<List<Int32>>', 'Md5', 1],
    ['Hashes+Inner', 'Md5', 2],
    ['Hashes', 'Sha', 3],
    ['Hashes', 'Copy', 4],
  ])('finds %s.%s', (type, name, mark) => check(method(type, name), files(mark)));

  test('does not cross namespaces', () => checkNot('not-found', method('Hashes', 'Crc'), files(0)));
});

describe('Python', () => {
  const source = `"""🦀 def test_sort(): pass"""
@pytest.mark.parametrize("n", [1, 2])
def «1:test_sort»(benchmark, n):
    def test_sort(): pass

class Common:
    def «2:test_copy»(self): pass

class TestLists(Common):
    async def «3:test_sort»(self): pass
    class TestDeep:
        def «4:test_sort»(self): pass
`;
  const node = (nodeId: string) => from({ kind: 'python', nodeId });

  test.each([
    ['py/tests/test_x.py::test_sort[a::b[0]]', 1],
    ['tests/test_x.py::TestLists::test_copy', 2],
    ['test_x.py::TestLists::()::test_sort', 3],
    ['tests\\test_x.py::TestLists::TestDeep::test_sort[1]', 4],
  ])('finds %s', (id, mark) =>
    check(node(id), { 'py/tests/test_x.py': only(mark, source), 'py/tests/my_test_x.py': only(0, source) }),
  );

  test('a path that fits two files is ambiguous', () =>
    checkNot('ambiguous', node('test_x.py::test_sort'), {
      'a/test_x.py': only(0, source),
      'b/test_x.py': only(0, source),
    }));
});

describe('Criterion', () => {
  const source = `fn top(c: &mut Criterion) {
    c.bench_function(«1:"parse"», |b| b.iter(|| "🦀"));
    let mut group = c.benchmark_group(«2:"json"»);
    group.bench_function(«3:"parse"», |b| b.iter(a));
    group.bench_with_input(BenchmarkId::new(«4:"write"», n), &n, |b, n| b.iter(a));
    group.bench_function(format!("size {n}"), |b| b.iter(a));
    helper(&mut group);
}
fn more(c: &mut Criterion) {
    let mut group = c.benchmark_group("toml");
    group.bench_function(«5:"parse"», |b| b.iter(a));
    c.bench_function(«6:"io/read all"», |b| b.iter(a));
    c.benchmark_group("chained").sample_size(10).bench_function(«8:"parse"», |b| b.iter(a));
}
fn helper(group: &mut BenchmarkGroup) { group.bench_function(«7:"shared"», |b| b.iter(a)); }
`;
  test.each([
    [{ group: 'parse' }, 1],
    [{ group: 'json', function: 'size 8' }, 2],
    [{ group: 'json', value: '64' }, 2],
    [{ group: 'json', function: 'parse' }, 3],
    [{ group: 'json/parse' }, 3],
    [{ group: 'json', function: 'write', value: '10' }, 4],
    [{ group: 'toml', function: 'parse' }, 5],
    [{ group: 'io/read all' }, 6],
    [{ group: 'json', function: 'shared' }, 7],
    [{ group: 'chained', function: 'parse' }, 8],
  ])('finds %j', (id, mark) => check(from({ kind: 'criterion', ...id }), { 'benches/a.rs': only(mark, source) }));

  test('a function of another group is not taken', () =>
    checkNot('not-found', from({ kind: 'criterion', group: 'yaml', function: 'parse' }), {
      'benches/a.rs': only(0, source),
    }));
});

describe('k6', () => {
  const script = `import http from 'k6/http';
const wait = new Trend(«1:'queue_wait'», true); // 🦀 new Trend('queue_wait')
export const options = {
  thresholds: {
    «2:http_req_duration»: ['p(95)<200'],
    «3:'http_req_duration{name: login}'»: ['p(95)<300'],
    queue_wait: ['avg<5'],
  },
};
export default function () {
  http.get(url, { tags: { name: 'login' } });
  group(«4:'cart'», () => http.get(url, { tags: { name: «5:"search"» } }));
}
`;
  test.each([
    ['queue_wait', 1],
    ['http_req_duration', 2],
    ['http_req_duration{name:login}', 3],
    ['http_req_duration{group:::cart}', 4],
    ['http_req_duration{name:search}', 5],
  ])('finds %s', (metric, mark) =>
    check(from({ kind: 'k6', metric }), {
      'load/test.js': only(mark, script),
      'node_modules/a/test.js': only(0, script),
    }),
  );
});
