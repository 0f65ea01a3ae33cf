import { InputError } from '../common/input-error';
import { type Notice, note, ofSeverity, problem, warning, withNotices } from '../common/notice';
import { assembleRun } from '../results/assemble';
import type { Comparison } from '../results/comparison';
import type { ResultFile } from '../results/input/result-file';
import { leftoverNotes } from '../results/leftovers';
import type { Run } from '../results/model';
import type { FileReading } from '../results/reading';
import { UnrecognisedFileError, UnrelatedFileError } from '../results/reading';
import { recognise } from './recognise';
import { TOOLS } from './registry';
import type { FolderOptions, Tool } from './tool';

const NEVER_RESULTS = /(^|\/)\.|\.(md|csv|html?|svg|png|xml|toml)$/i;
const NAMED_AS_RESULT = /\.(json|ndjson|jsonl|s?qlog)(\.(gz|zst))?$/i;
const NAMED_AS_OUTPUT = /(^|\/)[^./]+$|\.(txt|text|out|output|stdout|stderr|bench|dat|tsv|ya?ml)(\.gz)?$/i;
const PROJECT_FILES = /(^|\/)(readme|licen[cs]e|changelog|makefile|dockerfile|package(-lock)?|tsconfig)(\.\w+)?$/i;

interface Found {
  readonly readings: (FileReading & { readonly tool: Tool })[];
  /** hotpath's results and stored runs, which are a whole side by themselves. */
  readonly wholes: { readonly file: ResultFile; readonly result: Run | Comparison }[];
  readonly notices: Notice[];
  readonly used: ResultFile[];
}

export async function readFolder(files: readonly ResultFile[], options: FolderOptions): Promise<Run | Comparison> {
  const found: Found = { readings: [], wholes: [], notices: [], used: [] };
  const passedOver = [NEVER_RESULTS, ...TOOLS.flatMap(({ besideResults }) => besideResults ?? [])];
  let others: readonly ResultFile[] = files.filter(({ path }) => !passedOver.some((pattern) => pattern.test(path)));
  for (const tool of TOOLS) {
    const tree = await tool.tree?.read(others, options);
    if (!tree) continue;
    found.readings.push({ tool, path: '', label: options.label, reading: tree.reading });
    others = tree.others;
  }

  // A log may repeat what the tool also wrote to a file, so logs count only where there is nothing else.
  const isLog = (file: ResultFile) => /\.log$/i.test(file.path);
  for (const file of others) if (!isLog(file)) await readInto(found, file);
  if (found.readings.length + found.wholes.length === 0)
    for (const file of others.filter(isLog)) await readInto(found, file);

  refuseMixture(found, options.label);
  const problems = ofSeverity(found.notices, 'problem');
  const brokenPaths = problems.flatMap(({ subject }) => subject ?? []);
  const tool = found.readings[0]?.tool;
  const result = found.wholes[0]?.result ?? (tool && assembleRun(tool, found.readings, brokenPaths));
  if (!result) {
    if (problems[0]) throw new InputError(problems[0].message);
    throw new UnrelatedFileError(
      `${options.label}: the folder holds no results, so check that the run wrote them there.`,
    );
  }
  const dated = found.used.map((file) => ({ name: file.path, modified: file.modified }));
  return withNotices(result, [...found.notices, ...leftoverNotes(dated)]);
}

async function readInto(found: Found, file: ResultFile): Promise<void> {
  try {
    const recognised = await recognise(file);
    if ('whole' in recognised) found.wholes.push({ file, result: recognised.whole });
    else found.readings.push({ path: file.path, label: file.label, ...recognised });
    found.used.push(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    found.notices.push(...noticesOnUnread(file, error));
  }
}

/** A file that is not ours to read may still be another tool's results, and nobody would learn that they went unjudged. */
function noticesOnUnread({ path, label }: ResultFile, error: InputError): Notice[] {
  const about = { subject: path };
  const isNamedAsResult = NAMED_AS_RESULT.test(path);
  if (!(error instanceof UnrelatedFileError || (error instanceof UnrecognisedFileError && !isNamedAsResult)))
    return [problem('broken-file', error.message, about)];
  if (!isNamedAsResult && !NAMED_AS_OUTPUT.test(path)) return [];
  if (!error.holdsFigures || PROJECT_FILES.test(path))
    return isNamedAsResult ? [note('passed-over', `${label} is not a result, and was skipped.`, about)] : [];
  const message = `${label} was not judged, because it is in no format that Hotpath Lens reads. Move it out of the folder, or write its figures as a list of {name, unit, value}.`;
  return [warning('passed-over', message, about)];
}

function refuseMixture({ readings, wholes }: Found, label: string): void {
  const sources = [
    ...wholes.map(({ file, result }) => ({
      path: file.path,
      tool: result.kind === 'run' ? result.tool : result.head.tool,
    })),
    ...readings.map(({ path, tool }) => ({ path: path || 'its tree', tool: tool.name })),
  ];
  const [first, second] = sources;
  if (!first || !second) return;
  const other = sources.find(({ tool }) => tool !== first.tool);
  if (other) {
    throw new InputError(
      `${label}: the folder mixes results of ${first.tool} (${first.path}) and ${other.tool} (${other.path}), so give each tool a folder of its own.`,
    );
  }
  if (wholes.length > 0) {
    throw new InputError(
      `${label}: the folder holds more than one run (${first.path} and ${second.path}), so name the file to read.`,
    );
  }
}
