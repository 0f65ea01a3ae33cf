import { InputError } from '../../common/input-error';
import { warning } from '../../common/notice';
import { shown, someOf } from '../../common/wording';
import { amountsOf } from '../../results/amounts';
import { consoleLines, cutOff } from '../../results/input/console';
import { at, listOf, membersOf, textOf } from '../../results/input/json';
import { parseJson } from '../../results/input/parse-json';
import { type Case, namedCases, type Reading } from '../../results/reading';
import { cargoFaults } from '../cargo';

const SCHEMAS = ['6', '7'];

/** Standard output, where the summaries stand among cargo's text, on one line each or spread over many. */
export async function readGungraunOutput(text: string): Promise<Reading> {
  const lines = consoleLines(text);
  const documents: string[][] = [];
  let open: string[] | undefined;
  for (const line of lines.map((each) => each.trimEnd())) {
    if (line === '{' || line.startsWith('{"')) documents.push([line]);
    else open?.push(line);
    open = line === '{' ? documents.at(-1) : line === '}' ? undefined : open;
  }
  const summaries: unknown[] = [];
  let damage: string | undefined;
  for (const document of documents) {
    try {
      summaries.push(await parseJson(document.join('\n')));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      damage =
        document === documents.at(-1) ? cutOff('in the middle of a summary') : 'one of its summaries is not valid JSON';
    }
  }
  // Cargo's `--message-format=json` writes documents of its own.
  const reading = readSummaries(summaries.filter((summary) => at(summary, 'benchmark_exe') !== undefined));
  return { ...reading, faults: [...cargoFaults(lines, damage), ...(reading.faults ?? [])] };
}

export function readSummaries(summaries: readonly unknown[]): Reading {
  const versions = summaries.map((summary) => textOf(at(summary, 'version')) ?? '');
  const unknown = versions.find((version) => !SCHEMAS.includes(version));
  if (unknown !== undefined)
    throw new InputError(`it is in Gungraun's schema ${shown(unknown)}, and only ${SCHEMAS.join(' and ')} are read`);
  const { cases, faults } = namedCases(summaries, 'summaries', readCase);
  const unmeasured = cases.filter(({ sections, failure }) => !failure && !Object.values(sections).some(Boolean));
  const message = `Not judged, because they have no instruction count and no DHAT total: ${someOf(unmeasured.flatMap(({ key }) => key ?? []))}. Run them under Callgrind.`;
  return { format: 'gungraun', cases, faults, notices: unmeasured.length > 0 ? [warning('passed-over', message)] : [] };
}

function readCase(summary: unknown): Case | undefined {
  const path = textOf(at(summary, 'module_path'));
  if (!path) return undefined;
  const id = textOf(at(summary, 'id'));
  const key = id ? `${path}::${id}` : path;
  const [counted, heap] = [
    totalsOf(summary, 'callgrind') ?? totalsOf(summary, 'cachegrind'),
    totalsOf(summary, 'dhat'),
  ];
  const all = [...membersOf(counted), ...membersOf(heap)];
  if (all.length > 0 && all.every(([, metric]) => newValueOf(metric) === undefined))
    return { key, sections: {}, failure: "has only the previous run's values, so it was not measured" };

  const identity = { origin: { kind: 'gungraun', path, id, file: fileOf(summary) }, parameters: id, count: 1 };
  const measured = (stated: Record<string, unknown>) =>
    Object.values(stated).some((value) => value !== undefined) ? { ...identity, ...amountsOf(stated) } : undefined;
  const sections = {
    'benchmarks.icount': measured({ total: newValueOf(at(counted, 'Ir')) }),
    'benchmarks.alloc': measured({
      avg: newValueOf(at(heap, 'TotalBytes')),
      allocs: newValueOf(at(heap, 'TotalBlocks')),
    }),
  };
  if (sections['benchmarks.icount']?.metrics.total !== 0) return { key, sections };
  return {
    key,
    sections: {},
    failure: 'counted no instruction, so check that its entry point is reached and its symbols are kept',
  };
}

/** One tool's metrics, summed over its processes and threads. */
function totalsOf(summary: unknown, tool: string): unknown {
  const profile = listOf(at(summary, 'profiles')).find((each) => textOf(at(each, 'tool'))?.toLowerCase() === tool);
  return at(profile, 'data', 'total', 'metrics') ?? membersOf(at(profile, 'summaries', 'total', 'summary'))[0]?.[1];
}

/** A metric also holds the previous run's value, which is `Right` or the second of `Both` in schema 6. */
function newValueOf(metric: unknown): unknown {
  const wrapped = at(metric, 'metrics', 'Left') ?? at(metric, 'metrics', 'Both', 0);
  return wrapped === undefined ? at(metric, 'values', 'new') : (at(wrapped, 'Int') ?? at(wrapped, 'Float') ?? null);
}

/** From the workspace's root, so that it holds no folder of the machine. */
function fileOf(summary: unknown): string | undefined {
  const [file, root] = [textOf(at(summary, 'benchmark_file')), textOf(at(summary, 'project_root'))];
  return root && file?.startsWith(root) ? file.slice(root.length + 1) : file;
}
