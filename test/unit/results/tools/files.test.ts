import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../../server/src/common/input-error';
import { READ_LIMITS } from '../../../../server/src/results/input/limits';
import type { ResultFile } from '../../../../server/src/results/input/result-file';
import { UnrelatedFileError } from '../../../../server/src/results/reading';
import { readResultFile } from '../../../../server/src/tools/read';
import { asRun, fileOf, jsonLines, readRun } from '../../../support/result-files';
import { k6Records, oha } from '../../../support/tool-results';
import { FORMAT_SAMPLES, textOfSample } from '../../../support/tool-samples';

const REPORT = '{"type":"hotpath_report","functions_timing":{"data":[]}}';
const utf16 = (text: string) => Buffer.from(`\ufeff${text}`, 'utf16le');

const SAVED_AS: Record<string, (text: string) => Uint8Array | string> = {
  'with a byte order mark': (text) => `\ufeff${text}`,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'as UTF-16 by PowerShell': (text) => utf16(text.replaceAll('\n', '\r\n')),
  'as big-endian UTF-16': (text) => utf16(text).swap16(),
  'with blank lines around it': (text) => `\n${text}\n\n`,
  'without a final newline': (text) => text.trimEnd(),
  gzipped: (text) => gzipSync(text),
};

describe.each(FORMAT_SAMPLES)('$format', (sample) => {
  const text = textOfSample(sample);

  it('is recognised by its content', async () => {
    const run = await readRun(text, 'no-ending');
    expect(run).toMatchObject({ format: sample.format, problems: [] });
    expect(run.tables).not.toEqual([]);
  });

  it.each(Object.entries(SAVED_AS))('reads alike when saved %s', async (_, save) => {
    expect(asRun(await readResultFile(fileOf('result.json', save(text), 7)))).toEqual(await readRun(text));
  });
});

async function refusal(file: ResultFile): Promise<InputError> {
  const error = await readResultFile(file).then(
    () => undefined,
    (thrown: unknown) => thrown,
  );
  if (!(error instanceof InputError)) throw new Error(`Expected an InputError, and got ${error}.`);
  expect(error.message).toMatch(/^head\.json: [^\n]+\.$/);
  return error;
}

describe('a file that is no result', () => {
  it.each<[string, string | Uint8Array, RegExp]>([
    ['empty', '', /is empty/],
    ['blank', '\ufeff \r\n', /is empty/],
    ['cut off in a string', REPORT.slice(0, 12), /cut off/],
    ['cut off after a value', `${REPORT.slice(0, -1)}\n`, /cut off/],
    ['cut off, with a bare NaN', '{"a": NaN, "b": [1', /cut off/],
    ['a cut-off gzip', gzipSync(REPORT).subarray(0, 30), /gzip data is cut off/],
    ['a damaged gzip', Uint8Array.of(0x1f, 0x8b, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9), /gzip data is damaged/],
    ['Zstandard', Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0), /Zstandard/],
    ['binary', Uint8Array.of(0x7f, 0x45, 0x4c, 0x46, 0, 0, 1), /binary file/],
    ['UTF-16 without a mark', Buffer.from(REPORT, 'utf16le'), /UTF-16/],
    ['a saved error', '{"error":"token expired"}', /saved error message \("token expired"\)/],
    ['a saved error object', '{"error":{"message":"no\\nway"}}', /saved error message \("no\\nway"\)/],
    ['a saved status', '{"message":"Not Found","status":"404"}', /saved error message/],
    ['an error page', '<!DOCTYPE html><html><h1>502</h1></html>', /HTML page/],
    ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\noid sha256:0\n', /git lfs pull/],
    ['a merge conflict', '{\n<<<<<<< HEAD\n"a": 1\n=======\n"a": 2\n>>>>>>> main\n}', /merge conflict/],
    ["hotpath's table", '[hotpath] 1.2 s | timing\n+---+\n| Function |\n', /table output.*HOTPATH_OUTPUT_FORMAT=json/],
    ['output before a report', `[INFO] started\n${REPORT}\n`, /mixed with other program output.*HOTPATH_OUTPUT_PATH/],
    ['output after a report', `${REPORT}\nbye\n`, /mixed with other program output.*HOTPATH_OUTPUT_PATH/],
    ['a JSON log before a report', `{"level":"info"}\n${REPORT}\n`, /mixed with other program output/],
    ["output before another tool's JSON", `Starting\n${JSON.stringify(oha())}`, /mixed with other program output/],
    ['a missing comma', '{\n"a": 1\n"b": 2}', /not valid JSON at line 3/],
    ['a trailing comma', '[\n{"a": 1},\n]', /comma before a closing bracket at line 2/],
    ['a comment', '// sizes\n[{"name": "a", "value": 1}]', /comment/],
    ['output before a list', 'Measuring\n[\n  {"name": "a", "value": 1}]', /mixed with other program output/],
    ['prose', 'Remember the milk', /is text, not results/],
    ['an empty list', '[]', /holds no case/],
    ['a run without cases', '{"results":[]}', /holds no case/],
  ])('is named with its cause: %s', async (_, content, cause) => {
    const error = await refusal(fileOf('head.json', content));
    expect(error.message).toMatch(cause);
    expect(error).not.toBeInstanceOf(UnrelatedFileError);
  });

  it.each(['{"name":"app","version":"1.0.0"}', '[1, 2]', 'null', '{"__proto__":{"Benchmarks":[]}}'])(
    'is unrelated: %s',
    async (text) => {
      expect(await refusal(fileOf('head.json', text))).toBeInstanceOf(UnrelatedFileError);
    },
  );
});

describe('limits', () => {
  const nested = (levels: number) => `{"summary":${'['.repeat(levels - 1)}${']'.repeat(levels - 1)}}`;

  function endless(start: string, filler: Uint8Array): ResultFile {
    async function* open() {
      yield Buffer.from(start);
      for (;;) yield filler;
    }
    return { path: 'head.json', label: 'head.json', size: 0, open };
  }

  it('allow nesting up to the limit and no further', async () => {
    expect(await refusal(fileOf('head.json', nested(READ_LIMITS.nesting)))).toBeInstanceOf(UnrelatedFileError);
    expect((await refusal(fileOf('head.json', nested(READ_LIMITS.nesting + 1)))).message).toMatch(
      /nested more than 100/,
    );
  });

  it.each(['[', '{"a":', '[1,'])('refuse endless %s before parsing it', async (opening) => {
    const text = `[${'0,'.repeat(100_000)}${opening.repeat(1_000_000)}`;
    expect((await refusal(fileOf('head.json', text))).message).toMatch(/nested more than/);
  });

  it('refuse a large document by its size, without reading on', async () => {
    const file = { ...endless('{', Buffer.alloc(65_536, ' ')), size: READ_LIMITS.documentBytes + 1 };
    expect((await refusal(file)).message).toMatch(/more than 256 MB/);
  });

  it('count what a gzip expands to', async () => {
    expect((await refusal(endless('', gzipSync(Buffer.alloc(2 ** 24, ' '))))).message).toMatch(/more than 256 MB/);
  });

  it('refuse a line without end in a stream', async () => {
    const file = endless(jsonLines(k6Records([])), Buffer.alloc(2 ** 20, 'x'));
    expect((await refusal(file)).message).toMatch(/line of more than 16 MB/);
  });
});
