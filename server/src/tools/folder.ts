import { InputError } from '../common/input-error';
import { withNotices } from '../common/notice';
import { assembleRun } from '../results/assemble';
import type { Comparison } from '../results/comparison';
import type { ResultFile } from '../results/input/result-file';
import { leftoverNotes } from '../results/leftovers';
import type { Problem, Run } from '../results/model';
import type { FileReading } from '../results/reading';
import { UnrecognisedFileError, UnrelatedFileError } from '../results/reading';
import { restoredNotices } from '../results/stored/notices';
import { recognise } from './recognise';
import { TOOLS } from './registry';
import type { FolderOptions, Tool } from './tool';

const NEVER_RESULTS = /(^|\/)\.|\.(md|csv|html?|svg|png|xml|toml)$/i;
const NAMED_AS_RESULT = /\.(json|ndjson|jsonl|s?qlog)(\.(gz|zst))?$/i;

interface Found {
  readonly readings: (FileReading & { readonly tool: Tool })[];
  /** hotpath's results and stored runs, which are a whole side by themselves. */
  readonly wholes: { readonly file: ResultFile; readonly result: Run | Comparison }[];
  readonly problems: Problem[];
  readonly notes: string[];
  readonly used: ResultFile[];
}

export async function readFolder(files: readonly ResultFile[], options: FolderOptions): Promise<Run | Comparison> {
  const found: Found = { readings: [], wholes: [], problems: [], notes: [], used: [] };
  let others: readonly ResultFile[] = files.filter((file) => !NEVER_RESULTS.test(file.path));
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
  const notes = [
    ...found.notes,
    ...leftoverNotes(found.used.map((file) => ({ name: file.path, modified: file.modified }))),
  ];
  const brokenPaths = found.problems.map(({ key }) => key);
  const tool = found.readings[0]?.tool;
  const result = found.wholes[0]?.result ?? (tool && assembleRun(tool, found.readings, brokenPaths));
  if (!result) {
    const [problem] = found.problems;
    if (problem) throw new InputError(problem.message);
    throw new UnrelatedFileError(
      `${options.label}: the folder holds no results, so check that the run wrote them there.`,
    );
  }
  if (result.kind === 'comparison') return withNotices(result, restoredNotices({ problems: found.problems }));
  return { ...result, problems: [...result.problems, ...found.problems], notes: [...result.notes, ...notes] };
}

async function readInto(found: Found, file: ResultFile): Promise<void> {
  try {
    const recognised = await recognise(file);
    if ('whole' in recognised) found.wholes.push({ file, result: recognised.whole });
    else found.readings.push({ path: file.path, label: file.label, ...recognised });
    found.used.push(file);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const isNamedAsResult = NAMED_AS_RESULT.test(file.path);
    if (error instanceof UnrelatedFileError) {
      if (isNamedAsResult) found.notes.push(`${file.label} is not a result, and was passed over.`);
    } else if (isNamedAsResult || !(error instanceof UnrecognisedFileError)) {
      found.problems.push({ key: file.path, message: error.message });
    }
  }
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
