// Preloaded into a server, with --expose-gc. It answers any message with the bytes that a collection cannot free.
process.on('message', () => {
  globalThis.gc?.();
  const { heapUsed, external } = process.memoryUsage();
  process.send?.(heapUsed + external);
});
