import type { SectionSpec } from '../policy/catalogue';
import type { Pair } from '../results/comparison';
import { latestEntry } from '../results/pair';

/** A pattern for the entry's module, class, test file or group, where its name has one. */
export function modulePattern(spec: SectionSpec, pair: Pair): string | undefined {
  const { key } = pair;
  const origin = latestEntry(pair)?.origin;
  let end = 0;
  if (origin?.kind === 'csharp') end = key.split('(', 1)[0]?.lastIndexOf(`.${origin.method}`) ?? 0;
  if (origin?.kind === 'criterion' && key.startsWith(`${origin.group}/`)) end = origin.group.length;
  if (end > 0) return `${key.slice(0, end + 1)}*`;
  if (origin?.kind !== 'python' && spec.resource !== 'functions') return undefined;
  end = lastSeparator(key);
  return end > 0 ? `${key.slice(0, end)}::*` : undefined;
}

/** The last `::` that is not within generic arguments or a test's parameters, nor in front of a closure. */
function lastSeparator(path: string): number {
  let depth = 0;
  let last = -1;
  for (const { 0: token, index } of path.matchAll(/->|::(?![<{])|[<>[\]()]/g)) {
    if (token === '::' && depth === 0) last = index;
    else if ('<[('.includes(token)) depth++;
    else if ('>])'.includes(token)) depth--;
  }
  return last;
}
