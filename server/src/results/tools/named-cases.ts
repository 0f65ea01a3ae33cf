import { InputError } from '../../common/input-error';
import type { Case, Reading } from '../reading';

/** Reads a file's list of cases. An item that gives no name is a fault of the file, and the others are still read. */
export function namedCases(
  list: unknown,
  field: string,
  readCase: (item: unknown, index: number) => Case | undefined,
): Pick<Reading, 'cases' | 'faults'> {
  if (!Array.isArray(list)) throw new InputError(`its ${field} are not a list`);
  const read = list.map((item, index) => readCase(item, index));
  const nameless = read.indexOf(undefined);
  return {
    cases: read.filter((item) => item !== undefined),
    faults: nameless < 0 ? [] : [`item ${nameless + 1} of its ${field} has no name`],
  };
}
