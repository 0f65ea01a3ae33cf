import { InputError } from '../common/input-error';
import { type Notice, warning } from '../common/notice';
import { alternatives, shown } from '../common/wording';
import type { Comparison } from '../results/comparison';
import { type Content, withContent } from '../results/input/content';
import { parseJson } from '../results/input/parse-json';
import type { ResultFile } from '../results/input/result-file';
import type { Run } from '../results/model';
import { type Reading, UnknownTextError, UnrecognisedFileError, UnrelatedFileError } from '../results/reading';
import { isStoredRun, readStoredRun } from '../results/stored/run';
import { findTool, TOOLS } from './registry';
import { savedComparison } from './saved-comparison';
import type { Format, Tool } from './tool';

type Result = Run | Comparison | Reading;

/** A whole side or comparison, or one file's part of a tool's run. */
export type Recognised = { readonly whole: Run | Comparison } | { readonly tool: Tool; readonly reading: Reading };

/** Every kind of file that can be read. What we stored comes first, because it holds a tool's results within it. */
const FORMATS: readonly (Format<Result> & { readonly tool?: Tool })[] = [
  { kind: 'json', matches: isStoredRun, read: readStoredRun },
  savedComparison,
  ...TOOLS.flatMap((tool) => tool.formats.map((format) => ({ ...format, tool }))),
];

const TEXT_FORMATS = FORMATS.filter((format) => format.kind === 'text');

const KNOWN_RESULTS = alternatives(TOOLS.flatMap(({ title, formats }) => (formats.length > 0 ? title : [])));

/** Hands a file to the reader that its content calls for. */
export function recognise(file: ResultFile): Promise<Recognised> {
  return withContent(file, async (content) => {
    const { tool, result } = await readContent(content, file);
    if ('kind' in result) return { whole: ofKnownTools(result) };
    if (!tool) throw new Error('Only a tool can give cases.');
    return { tool, reading: result };
  });
}

async function readContent(content: Content, file: ResultFile): Promise<{ tool?: Tool; result: Result }> {
  for (const format of FORMATS) {
    if (format.kind === 'stream' && format.matches(content.start))
      return { tool: format.tool, result: await format.read(content) };
  }
  const text = await content.text();
  let json: unknown;
  try {
    json = await parseJson(text);
  } catch (error) {
    if (!(error instanceof UnrecognisedFileError)) throw error;
    const [format, ...others] = TEXT_FORMATS.filter(({ matches }) => matches(text));
    if (format) {
      const result = await format.read(text, file);
      const notices = [...(result.notices ?? []), ...(await onOtherTools(others, text, file))];
      return { tool: format.tool, result: { ...result, notices } };
    }
    if (error instanceof UnknownTextError) {
      const { buildFailureIn, consoleLines } = await import('../results/input/console');
      const failure = buildFailureIn(consoleLines(text));
      if (failure) throw new InputError(failure);
      error.message = `it is text, not results from ${KNOWN_RESULTS}`;
    }
    throw Object.assign(error, { holdsFigures: /\d/.test(text) });
  }
  for (const format of FORMATS) {
    if (format.kind === 'json' && format.matches(json))
      return { tool: format.tool, result: await format.read(json, file) };
  }
  const said = (await import('../results/input/diagnose')).serverErrorIn(json);
  if (said) throw new InputError(`it is a saved error message (${said}), so fetch the results again`);
  const unrelated = new UnrelatedFileError(`it is JSON, but not results from ${KNOWN_RESULTS}`);
  throw Object.assign(unrelated, { holdsFigures: /\d/.test(text) });
}

/** One `cargo bench` can run several harnesses, and a run is that of one tool. */
async function onOtherTools(formats: typeof TEXT_FORMATS, text: string, file: ResultFile): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const { read, tool } of formats) {
    const result = await read(text, file).catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
    });
    if (!result || 'kind' in result || result.cases.length === 0) continue;
    const message = `The output also holds results from ${tool?.title}, which are not judged. Give each tool a benchmark of its own.`;
    notices.push(warning('passed-over', message));
  }
  return notices;
}

/** A later version may have stored the run of a tool to which, here, no section would apply. */
function ofKnownTools(result: Run | Comparison): Run | Comparison {
  const runs = result.kind === 'run' ? [result] : [result.head, ...result.baselines];
  const foreign = runs.find(({ tool }) => !findTool(tool));
  if (foreign) throw new InputError(`it holds results of ${shown(foreign.tool)}, so update Hotpath Lens to read it`);
  return result;
}
