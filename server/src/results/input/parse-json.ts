import { UnrecognisedFileError } from '../errors';
import { nestsTooDeep, opensWithoutEnd, TOO_DEEP } from './nesting';

export async function parseJson(text: string): Promise<unknown> {
  if (/^\s*[[{]/.test(text) && opensWithoutEnd(text)) throw new UnrecognisedFileError(TOO_DEEP);
  const json = await parseWithBareNumbers(text);
  if (nestsTooDeep(json)) throw new UnrecognisedFileError(TOO_DEEP);
  return json;
}

/** Python and old BenchmarkDotNet write bare `NaN` and `Infinity`. Only such files pay for the slower parser. */
async function parseWithBareNumbers(text: string): Promise<unknown> {
  try {
    return JSON.parse(text);
  } catch (error) {
    let failure = error;
    if (/[:,[]\s*-?(NaN|Infinity)\s*[,\]}]/.test(text)) {
      try {
        return (await import('json5')).default.parse(text);
      } catch (laxError) {
        failure = laxError;
      }
    }
    throw new UnrecognisedFileError((await import('./diagnose')).whyNotJson(text, failure));
  }
}
