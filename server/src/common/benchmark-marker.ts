const MARKER = /[@[.]Benchmark|[(,]\s*benchmark\s*[,:)]|(?<![a-z])bench\w*(?:\.\w+)?\s?[(\]<]/i;

/** A quick look that every tool's benchmarks pass. Any other file is not parsed for them, and starts no server. */
export function mayHoldBenchmarks(text: string): boolean {
  return MARKER.test(text);
}
