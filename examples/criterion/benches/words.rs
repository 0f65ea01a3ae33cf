use std::hint::black_box;
use std::time::Duration;

use criterion::{criterion_group, criterion_main, Criterion};

fn text_benchmarks(c: &mut Criterion) {
    let text: String = (0..4_000).map(|n| format!("word{} ", n % 1_000)).collect();

    c.bench_function("distinct_words", |b| {
        b.iter(|| words::distinct_words(black_box(&text)))
    });
    c.bench_function("longest_word", |b| {
        b.iter(|| words::longest_word(black_box(&text)))
    });
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(30).warm_up_time(Duration::from_secs(1));
    targets = text_benchmarks
}
criterion_main!(benches);
