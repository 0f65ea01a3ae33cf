import { benchTargetAdvice, CARGO_MANIFEST, cargoBenchSuites } from '../cargo-setup';
import type { Setup } from '../setup';

export const setup: Setup = {
  manifest: CARGO_MANIFEST,
  find: (project) =>
    cargoBenchSuites(project, {
      entryPoint: /\bdivan::main\b|\bDivan::(?:from_args|default)\(/,
      options: [],
      sections: (text) => ['benchmarks.timing', ...(text.includes('AllocProfiler') ? ['benchmarks.alloc'] : [])],
    }),
  example: {
    path: 'benches/sort.rs',
    needs: benchTargetAdvice('divan'),
    text: `#[divan::bench]
fn sort() {
    divan::black_box(vec![3, 1, 2]).sort();
}

fn main() {
    divan::main();
}
`,
  },
};
