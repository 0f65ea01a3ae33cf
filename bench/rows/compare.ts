import { type Project, project } from '../data/project';
import { countPattern } from '../editing';
import { CLI, program, runNode } from '../processes';
import { alternate, median } from '../sampling';
import type { Row } from '../table';

export async function compareRows(): Promise<Row[]> {
  const bare = project(10_000, 0);
  const withSource = project(10_000);
  const asText = countPattern(bare.regressions);
  const asJson = new RegExp(`"verdict":{[^}]*"regressions":${bare.regressions}\\b`);
  const { json, text, located, parsing } = await alternate(11, {
    json: () => runNode([...compareArguments(withSource), '--format', 'json'], withSource.root, asJson).ms,
    text: () => runNode(compareArguments(bare), bare.root, asText).ms,
    located: () => runNode(compareArguments(withSource), withSource.root, asText).ms,
    parsing: () => runNode([program('parse-only'), ...bare.reports], bare.root, /^\d{4,} \d{4,}$/m).ms,
  });
  const row = (work: string, samples: number[]): Row => ({
    work,
    against: 'Node reading and parsing the two files',
    ours: median(samples),
    theirs: median(parsing),
    unit: 'ms',
    atMost: 3.5,
  });
  return [
    row('`compare --format json`, 10,000 entries a side, 64 patterns', json),
    row('The same as text, with no source files', text),
    row('The same as text, locating findings among 1,000 source files', located),
  ];
}

export function compareArguments({ reports: [base, head] }: Project): string[] {
  return [CLI, 'compare', '--base', base, '--head', head];
}
