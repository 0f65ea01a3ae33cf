import { InputError } from '../common/input-error';
import { DOCUMENT_FORMATS, STREAM_FORMATS } from '../tools/registry';
import type { Comparison } from './comparison';
import { type Content, openContent } from './input/content';
import { parseJson } from './input/parse-json';
import type { ResultFile } from './input/result-file';
import type { Run } from './model';
import type { Reading } from './reading';
import { UnrelatedFileError } from './reading';

/** Hands a file to the reader that its content calls for. */
export function readContent(file: ResultFile): Promise<Reading | Run | Comparison> {
  return withContent(file, async (content) => {
    const stream = STREAM_FORMATS.find((format) => format.matches(content.start));
    if (stream) return stream.read(content);
    const json = await parseJson(await content.text());
    const document = DOCUMENT_FORMATS.find((format) => format.matches(json));
    if (document) return document.read(json);

    const { KNOWN_RESULTS, serverErrorIn } = await import('./input/diagnose');
    const said = serverErrorIn(json);
    if (said) throw new InputError(`it is a saved error message (${said}), so fetch the results again`);
    throw new UnrelatedFileError(`it is JSON, but not results from ${KNOWN_RESULTS}`);
  });
}

/** Readers state a cause only. Here it becomes a sentence that names the file. */
export async function withContent<T>(file: ResultFile, use: (content: Content) => Promise<T>): Promise<T> {
  let content: Content | undefined;
  try {
    content = await openContent(file);
    return await use(content);
  } catch (error) {
    if (error instanceof InputError) error.message = `${file.label}: ${error.message.replace(/\.$/, '')}.`;
    throw error;
  } finally {
    await content?.close();
  }
}
