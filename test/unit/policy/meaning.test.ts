import { describe, expect, it } from 'vitest';
import { parseBenchmarks } from '../../../server/src/policy/benchmarks';
import { fileKindOf } from '../../../server/src/policy/file-kind';
import { parsePolicy } from '../../../server/src/policy/parse';
import { check } from './drawn';

const gate = (text: string) => parsePolicy(text, { dialect: 'gate' }).policy;
const limitsOf = (text: string) =>
  gate(text)?.budgets[0]?.limits.map(({ metric, bound, limit }) => [
    metric,
    bound,
    limit.value.amount,
    limit.value.unit,
  ]);

describe('a policy', () => {
  it('fills in built-in values, which have no span', () => {
    const { policy } = parsePolicy('[server.alloc]\n[functions.alloc]\nmin_calls = 3', { dialect: 'policy' });
    expect(policy).toMatchObject({ prCheck: { value: 'off' }, onMissing: { value: 'list' } });
    expect(
      policy?.sections.map(({ spec, minPercentChange, resource }) => [
        spec.id,
        minPercentChange,
        resource.minPercentTotal,
      ]),
    ).toEqual([
      ['functions.alloc', { value: 20 }, { value: 2 }],
      ['server.alloc', { value: 2 }, { value: 0.5 }],
    ]);
    expect(policy?.sections[0]?.minCalls).toEqual({ value: 3, span: { start: 45, end: 46, line: 3 } });
  });

  it('reads a budget whose limits have headers of their own', () => {
    const text = '[[sql.budgets]]\nmatch = "a"\n[sql.budgets.timing]\n"p99.9" = "2 ms"\n[[sql.budgets]]\nmatch = "b"';
    expect(limitsOf(text)).toEqual([['p99.9', 'worse', 2e6, 'duration']]);
    expect(gate(text)?.budgets[1]).toMatchObject({
      index: 1,
      limits: [],
      minCount: { value: 1 },
      failCheck: { value: true },
    });
  });
});

describe('a gate', () => {
  it('fails closed unless it says otherwise', () => {
    expect(gate('[benchmarks.alloc]\nmin_change = "0.5 B"')).toMatchObject({
      prCheck: { value: 'fail' },
      onMissing: { value: 'fail' },
      onAdded: { value: 'list' },
      onConditions: { value: 'fail' },
      sections: [{ failCheck: { value: true }, minChange: { value: { amount: 0.5, unit: 'bytes' } } }],
    });
  });

  it('reads ranges, strict bounds, shares and readings', () => {
    const rule = (resource: string, rest: string) => limitsOf(`[[${resource}.budgets]]\nmatch = "*"\n${rest}`);
    expect(
      rule('quic', 'flow = { min_rtt = { max = "60 ms", min = "45 ms" }, goodput = "500 KB", lost_packets = 0 }'),
    ).toEqual([
      ['min_rtt', 'max', 60e6, 'duration'],
      ['min_rtt', 'min', 45e6, 'duration'],
      ['goodput', 'worse', 512_000, 'throughput'],
      ['lost_packets', 'worse', 0, 'number'],
    ]);
    expect(rule('load', 'flow.error_percent.below = 1')).toEqual([['error_percent', 'below', 1, 'number']]);
    expect(rule('benchmarks', 'relative_to = "b"\ntiming.ops_per_sec = "95%"')).toEqual([
      ['ops_per_sec', 'worse', 95, 'percent'],
    ]);
    expect(rule('custom', 'reading.value = { min = "0.5 B" }')).toEqual([['value', 'min', 0.5, 'bytes']]);
    expect(rule('custom', 'reading.value = "1.1 ms"')).toEqual([['value', 'worse', 1_100_000, 'duration']]);
    expect(rule('custom', 'reading.value = -3')).toEqual([['value', 'worse', -3, 'number']]);
  });

  it('refuses limits that could check nothing', () => {
    check(
      `
      [benchmarks.alloc]
      min_change = "5 ms"
                   ^^^^^^ error: bad-quantity
      [[benchmarks.budgets]]
      match = "a"
      timing = { avg = {}, max = "95%", min = { under = "1 s" } }
                       ^^ error: empty
                                 ^^^^^ error: bad-quantity
                                                ^^^^^ error: unknown-key
      timing2 = 1
      ^^^^^^^ error: unknown-key
      [[benchmarks.budgets]]
      match = "a"
      relative_to = "b"
      timing = { avg = "5 ms", max = { above = "90%", below = "90%" } }
                       ^^^^^^ error: bad-quantity
                                               ^^^^^ warning: min-above-max
    `,
      'gate',
    );
  });
});

describe('the benchmarks file', () => {
  it('reads every form of its keys', () => {
    const { benchmarks } = parseBenchmarks(`
      [api]
      base = "a.json"
      service = { command = ["serve"], ready_port = 8080 }
      env = { __proto__ = "x", RUST_LOG = "off" }
      ["v1.2"]
      base = ["a", "b"]
      head = "c"
      service = ["serve", "-q"]`);
    expect(benchmarks).toMatchObject([
      { name: 'api', base: ['a.json'], service: { command: ['serve'], readyPort: 8080 }, harness: [] },
      { name: 'v1.2', base: ['a', 'b'], head: 'c', service: { command: ['serve', '-q'] } },
    ]);
    expect(Object.keys(benchmarks?.[0]?.env ?? {})).toEqual(['__proto__', 'RUST_LOG']);
    expect(parseBenchmarks('').benchmarks).toEqual([]);
  });

  it('is validated like the others', () => {
    check(
      `
      ["../up"]
       ^^^^^^^ error: bad-name
      [api]
      comand = []
      ^^^^^^ error: unknown-key
      prepare = []
                ^^ error: empty
      head = ""
             ^^ error: empty
      env.PORT = 80
                 ^^ error: wrong-type
      service = { ready_port = 0 }
                ^^^^^^^^^^^^^^^^^^ error: missing-key
                               ^ error: out-of-range
    `,
      'benchmarks',
    );
  });
});

it.each([
  ['hotpath/policy.toml', 'policy'],
  ['C:\\work\\hotpath\\api-policy.toml', 'policy'],
  ['hotpath/policy-gate.toml', 'gate'],
  ['gate.toml', 'gate'],
  ['hotpath/benchmarks.toml', 'benchmarks'],
  ['hotpath/aggregate.toml', undefined],
])('knows the kind of %s', (path, kind) => {
  expect(fileKindOf(path)).toBe(kind);
});
