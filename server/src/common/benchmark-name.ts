export const BENCHMARK_NAME_RULE = 'use 1 to 64 letters, digits, `.`, `_` or `-`, but not `.` or `..`';

/** hotpath's rule. A name that passes is also safe as part of a file's name. */
export function isBenchmarkName(name: string): boolean {
  return /^[A-Za-z0-9._-]{1,64}$/.test(name) && name !== '.' && name !== '..';
}

/** Unique over projects, and the same after a restart. A benchmark's verdict and its explanation share it. */
export function benchmarkId(root: string, name: string): string {
  return `${root}#${name}`;
}
