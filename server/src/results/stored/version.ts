import { InputError } from '../../common/input-error';

/** The version of saved baselines and of a comparison's `lens` key. Every earlier one must stay readable. */
export const FORMAT_VERSION = 1;

export function requireKnownVersion(version: unknown, what: string): void {
  if (version === FORMAT_VERSION) return;
  const newer = typeof version === 'number' && version > FORMAT_VERSION;
  throw new InputError(
    newer
      ? `this ${what} has format version ${version}, so update Hotpath Lens to read it`
      : `this ${what} states no format version that exists`,
  );
}
