import { benchTargetAdvice, CARGO_MANIFEST, cargoBenchSuites } from '../cargo-setup';
import type { Setup } from '../setup';

export const setup: Setup = {
  manifest: CARGO_MANIFEST,
  find: (project) =>
    cargoBenchSuites(project, {
      entryPoint: /\bcriterion_main!|\bconfigure_from_args\(/,
      // Criterion's own 8 seconds a case are for a single run. Several short rounds say more.
      options: ['--noplot', '--warm-up-time', '1', '--measurement-time', '2'],
      sections: () => ['benchmarks.timing'],
    }),
  example: {
    path: 'benches/sort.rs',
    needs: benchTargetAdvice('criterion'),
    text: `use criterion::{criterion_group, criterion_main, Criterion};

fn sort(c: &mut Criterion) {
    c.bench_function("sort", |b| b.iter(|| std::hint::black_box(vec![3, 1, 2]).sort()));
}

criterion_group!(benches, sort);
criterion_main!(benches);
`,
  },
};
