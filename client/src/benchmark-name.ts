/** Why hotpath would refuse a name. One that it takes is also safe as part of a file's name. */
export function benchmarkNameError(name: string): string | undefined {
  const valid = /^[A-Za-z0-9._-]{1,64}$/.test(name) && name !== '.' && name !== '..';
  return valid ? undefined : 'Use 1 to 64 letters, digits, dots, underscores and hyphens.';
}
