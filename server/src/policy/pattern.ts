/**
 * Compiles a hotpath pattern: `*` stands for any run of characters, nothing else is special, and the whole key must
 * be covered. Taking the leftmost place for each literal part is always right, so nothing ever backtracks.
 */
export function compilePattern(pattern: string): (key: string) => boolean {
  const parts = pattern.split('*');
  if (parts.length === 1) return (key) => key === pattern;
  const first = parts[0] ?? '';
  const last = parts.at(-1) ?? '';
  const middle = parts.slice(1, -1).filter((part) => part !== '');
  return (key) => {
    const end = key.length - last.length;
    if (end < first.length || !key.startsWith(first) || !key.endsWith(last)) return false;
    let from = first.length;
    for (const part of middle) {
      const at = key.indexOf(part, from);
      from = at + part.length;
      if (at < 0 || from > end) return false;
    }
    return true;
  };
}

export function matches(pattern: string, key: string): boolean {
  return compilePattern(pattern)(key);
}
