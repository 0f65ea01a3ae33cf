import { type Project, project } from '../data/project';
import { countPattern } from '../editing';
import { CLI, program, runNode } from '../processes';
import { alternate, medianRound } from '../sampling';
import type { Row } from '../table';

export async function compareRows(): Promise<Row[]> {
  const [bare, withSource] = [project(10_000, 0), project(10_000)];
  return [
    await compareRow('`compare --format json`, 10,000 entries a side, 64 patterns', withSource, 'json'),
    await compareRow('The same for reports that have only allocations', project(10_000, 0, 'alloc'), 'json'),
    await compareRow('The same with rounded sizes', project(10_000, 0, 'rounded'), 'json'),
    await compareRow('`compare` as text, with no source files', bare, 'text'),
    await compareRow('The same, locating findings among 1,000 source files', withSource, 'text'),
  ];
}

async function compareRow(work: string, measured: Project, format: 'json' | 'text'): Promise<Row> {
  const { root, reports, regressions } = measured;
  const proof =
    format === 'json' ? new RegExp(`"verdict":{[^}]*"regressions":${regressions}\\b`) : countPattern(regressions);
  const { ours, theirs } = await alternate(101, {
    ours: () => runNode([...compareArguments(measured), '--format', format], root, proof).ms,
    theirs: () => runNode([program('parse-only'), ...reports], root, /^\d{4,} \d{4,}$/m).ms,
  });
  const against = 'Node reading and parsing the two files';
  return { work, against, ...medianRound(ours, theirs), unit: 'ms', atMost: 3 };
}

export function compareArguments({ reports: [base, head] }: Project): string[] {
  return [CLI, 'compare', '--base', base, '--head', head];
}
