/** Whether a path is absolute on any system, since results may come from another. */
export function isMachinePath(path: string): boolean {
  return /^(?:[\\/]|[A-Za-z]:)/.test(path);
}
