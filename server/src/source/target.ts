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
