/** A result file with one entry for each name. Every entry costs `cost`, in the format's own unit. */
type Writer = (names: readonly string[], cost: number) => string;

const lines = (names: readonly string[], line: (name: string, index: number) => string) =>
  `${names.map(line).join('\n')}\n`;
const goOutput: Writer = (names, cost) =>
  `pkg: shop\n${lines(names, (name) => `Benchmark_${name}-8 \t1000\t${cost} ns/op\t64 B/op\t1 allocs/op`)}PASS\n`;

/** A Lighthouse report holds one page, and GNU time's one command, so neither has a number of entries. */
export const FORMATS: Readonly<Record<string, Writer>> = {
  '`go test -bench`': goOutput,
  '`go test -json`': (names, cost) =>
    lines(goOutput(names, cost).split('\n'), (line) =>
      JSON.stringify({ Action: 'output', Package: 'shop', Output: `${line}\n` }),
    ),
  JMH: (names, cost) =>
    JSON.stringify(
      names.map((name) => ({
        benchmark: `shop.Carts.${name}`,
        mode: 'avgt',
        primaryMetric: {
          score: cost,
          scoreError: 1,
          scoreConfidence: [cost - 1, cost + 1],
          scoreUnit: 'ns/op',
          rawData: [[cost - 1, cost, cost + 1]],
        },
      })),
    ),
  'Google Benchmark': (names, cost) =>
    JSON.stringify({
      context: {},
      benchmarks: names.map((name) => ({
        name,
        run_type: 'iteration',
        iterations: 1000,
        real_time: cost,
        time_unit: 'ns',
      })),
    }),
  Vitest: (names, cost) => {
    const benchmarks = names.map((name) => ({
      name,
      mean: cost,
      moe: 1,
      min: cost - 1,
      max: cost + 1,
      sampleCount: 10,
    }));
    return JSON.stringify({ files: [{ groups: [{ fullName: 'carts.bench.ts', benchmarks }] }] });
  },
  Divan: (names, cost) => {
    const cells = `${`${cost} ns │ `.repeat(4)}100 │ 100`;
    const rows = lines(names, (name, index) => `${index < names.length - 1 ? '├' : '╰'}─ ${name}  ${cells}`);
    return `carts  fastest │ slowest │ median │ mean │ samples │ iters\n${rows}`;
  },
  libtest: (names, cost) => lines(names, (name) => `test ${name} ... bench: ${cost} ns/iter (+/- 1)`),
  Gungraun: (names, cost) =>
    lines(names, (name) =>
      JSON.stringify({
        version: '7',
        benchmark_exe: 'carts',
        module_path: `carts::all::${name}`,
        profiles: [{ tool: 'Callgrind', data: { total: { metrics: { Ir: { values: { new: cost } } } } } }],
      }),
    ),
  'size-limit': (names, cost) => JSON.stringify(names.map((name) => ({ name, size: cost }))),
};
