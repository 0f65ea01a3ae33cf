import type { Entry, Location, Origin } from '../results/model';

/** An entry of a result, as far as it says where its source is. */
export interface Target {
  /** The catalogue's resource name, such as `functions` or `sql`. */
  readonly resource: string;
  readonly key: string;
  readonly location?: Location | undefined;
  readonly origin?: Origin | undefined;
  /** The run's `sourceRoot`. */
  readonly sourceRoot?: string | undefined;
}

export function targetOf(
  resource: string,
  { key, location, origin }: Pick<Entry, 'key' | 'location' | 'origin'>,
): Target {
  return { resource, key, location, origin };
}

/** `a::b::` for `a::b::c`. A `::` within generic arguments or a test's parameters, or before a closure, does not count. */
export function parentPath(path: string): string | undefined {
  let depth = 0;
  let last = -1;
  for (const { 0: token, index } of path.matchAll(/->|::(?![<{])|[<>[\]()]/g)) {
    if (token === '::' && depth === 0) last = index;
    else if ('<[('.includes(token)) depth++;
    else if ('>])'.includes(token)) depth--;
  }
  return last > 0 ? path.slice(0, last + 2) : undefined;
}
