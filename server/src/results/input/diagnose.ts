import { messageOf } from '../../common/input-error';
import { at, isObject } from './json';

const TO_OWN_FILE = 'set HOTPATH_OUTPUT_FORMAT=json and HOTPATH_OUTPUT_PATH to write the report to a file of its own';

/** The cause and the remedy, for text that the JSON parser refused. Nothing when it is plain text. */
export function whyNotJson(text: string, error: unknown): string | undefined {
  const start = text.slice(0, 4096).trimStart();
  if (text.trim() === '') return 'it is empty, so check that the run finished and wrote its results there';
  if (text.startsWith('(\ufffd/\ufffd')) return 'it is compressed with Zstandard, so unpack it or use gzip';
  if (/^[[{]\0[^\0]\0|^\0[[{]\0/.test(text)) return 'it is UTF-16 with no byte order mark, so save it as UTF-8';
  if (start.includes('\0')) return 'it is a binary file, not results, so choose the JSON that the tool wrote';
  if (start.startsWith('version https://git-lfs')) return 'it is a Git LFS pointer, so run `git lfs pull`';
  if (/^<(!doctype html|html|head|body|title|h1)\b/i.test(start)) {
    return "it is an HTML page, perhaps a server's error or sign-in page, so fetch the results again";
  }
  if (/^<{7} /m.test(text)) return 'it holds merge conflict markers, so resolve the conflict or write it again';

  if (/^(```|\/\/|\/\*)/.test(start))
    return 'it starts with a comment or a Markdown fence, which JSON does not allow, so remove that';

  const isHotpath = /"(hotpath_report|functions_timing|functions_alloc)"/.test(text);
  if (!isHotpath && text.includes('[hotpath]') && /^ *[+|]/m.test(text)) {
    return `it is hotpath's table output, so ${TO_OWN_FILE}`;
  }
  const startsAsJson = /^(\{\s*("|\}|$)|\[\s*([[\]{"]|$))/.test(start);
  const hasMoreAfter = /after JSON/.test(messageOf(error));
  if (
    hasMoreAfter ? startsAsJson || isHotpath : !startsAsJson && (isHotpath || /^(\[ *\r?\n? *)?\{\s{0,99}"/m.test(text))
  ) {
    const remedy = isHotpath ? TO_OWN_FILE : 'have the tool write one result to a file of its own';
    return `it is JSON mixed with other program output, so ${remedy}`;
  }
  if (!startsAsJson && !start.startsWith('{')) return undefined;
  return whereBroken(text, messageOf(error));
}

function whereBroken(text: string, parserMessage: string): string {
  const position = Number(/at position (\d+)/.exec(parserMessage)?.[1]);
  const end = text.trimEnd();
  if (/end of (JSON )?input/.test(parserMessage) || position >= end.length) {
    return 'it is cut off before its JSON ends, so check that the run finished and write it again';
  }
  const comma = /,\r?\n\s*[\]}]|,[\]}]\s*$/.exec(text)?.index;
  if (comma !== undefined && !(comma > position)) {
    return `it has a comma before a closing bracket at line ${lineAt(text, comma)}, which JSON does not allow`;
  }
  const line = Number.isNaN(position) ? /at (\d+):\d+$/.exec(parserMessage)?.[1] : lineAt(text, position);
  return `it is not valid JSON${line ? ` at line ${line}` : ''}, so have the tool write it again`;
}

function lineAt(text: string, position: number): number {
  return text.slice(0, position).split('\n').length;
}

/** What a server said, when the JSON is its error and not the results that were asked for. */
export function serverErrorIn(json: unknown): string | undefined {
  if (!isObject(json)) return undefined;
  const hasStatus = ['status', 'statusCode', 'code', 'documentation_url'].some((key) => key in json);
  const isOnlyKey = Object.keys(json).length === 1;
  const said = json.error ?? at(json.errors, 0) ?? (hasStatus || isOnlyKey ? (json.message ?? json.detail) : undefined);
  if (!said) return undefined;
  const message = at(said, 'message') ?? said;
  return JSON.stringify(typeof message === 'string' ? message.slice(0, 120) : 'no message');
}
