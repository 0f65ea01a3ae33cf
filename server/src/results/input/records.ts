import { InputError } from '../../common/input-error';
import type { Content } from './content';
import { isObject, type JsonObject } from './json';
import { nestsTooDeep, opensWithoutEnd, TOO_DEEP } from './parse-json';

/** A shorter record cannot nest deep enough to cost anything. */
const LONG_RECORD = 2048;

export interface RecordsRead {
  /** Set when records before the last could not be read. */
  readonly fault?: string;
  readonly isCutOff: boolean;
}

/** Passes each JSON object of a stream to `take`, which answers whether it made sense. */
export async function eachRecord(
  content: Content,
  take: (record: JsonObject) => boolean,
  { separator = '\n', skipsText = false } = {},
): Promise<RecordsRead> {
  let position = separator === '\n' ? 0 : -1;
  let damaged = 0;
  let firstDamaged = 0;
  let isCutOff = false;
  for await (const batch of content.records(separator)) {
    for (const piece of batch) {
      position += 1;
      const text = piece.trim();
      if (text === '' || (skipsText && !text.startsWith('{'))) continue;
      const record = parseRecord(text);
      isCutOff = record === undefined && text.startsWith('{');
      if (record && take(record)) continue;
      damaged += 1;
      firstDamaged ||= position;
    }
  }
  if (isCutOff) damaged -= 1;
  if (damaged === 0) return { isCutOff };
  const place = `${separator === '\n' ? 'line' : 'record'} ${firstDamaged}${damaged > 1 ? ` and ${damaged - 1} more` : ''}`;
  return { isCutOff, fault: `${place} cannot be read, so have the tool write its results to a file of their own` };
}

export const CUT_OFF = 'it is cut off in the middle of a record, so check that the run finished';

function parseRecord(text: string): JsonObject | undefined {
  const isLong = text.length > LONG_RECORD;
  if (isLong && opensWithoutEnd(text)) throw new InputError(TOO_DEEP);
  let record: unknown;
  try {
    record = JSON.parse(text);
  } catch {
    return undefined;
  }
  if (isLong && nestsTooDeep(record)) throw new InputError(TOO_DEEP);
  return isObject(record) ? record : undefined;
}
