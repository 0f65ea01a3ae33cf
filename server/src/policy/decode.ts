import { InputError } from '../common/input-error';

export const NOT_UTF8 = 'the file is not valid UTF-8; if it is UTF-16 or a Windows code page, save it as UTF-8';

/** The text of a policy, gate or benchmarks file, without its byte order mark. The caller adds the file's name. */
export function decodePolicy(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new InputError(NOT_UTF8);
  }
}
