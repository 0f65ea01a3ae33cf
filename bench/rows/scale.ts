import { type Project, project } from '../data/project';
import { countPattern, LENS, regressionsShown } from '../editing';
import { LspClient } from '../lsp-client';
import { residentMb, runNodeForPeak } from '../processes';
import { alternate, medianOf, timed } from '../sampling';
import type { Row } from '../table';
import { compareArguments } from './compare';

interface Cost {
  readonly ms: number;
  readonly mb: number;
}

export async function scaleRows(): Promise<Row[]> {
  return [
    ...(await growthOf(compare, '`compare`, 100,000 entries', 'Its peak memory')),
    ...(await growthOf(serve, 'Server load to findings, 100,000 entries', 'Its resident memory')),
  ];
}

async function growthOf(measure: (of: Project) => Cost | Promise<Cost>, time: string, memory: string): Promise<Row[]> {
  const [many, few] = [project(100_000, 0), project(10_000, 0)];
  const { large, small } = await alternate(3, { large: () => measure(many), small: () => measure(few) });
  const common = { against: '10,000 entries', atMost: 10 };
  return [
    { ...common, work: time, ours: medianOf(large, 'ms'), theirs: medianOf(small, 'ms'), unit: 'ms' },
    { ...common, work: memory, ours: medianOf(large, 'mb'), theirs: medianOf(small, 'mb'), unit: 'MB' },
  ];
}

function compare(of: Project): Cost {
  return runNodeForPeak(compareArguments(of), of.root, countPattern(of.regressions));
}

function serve({ root, regressions }: Project): Promise<Cost> {
  return LspClient.with(LENS, root, async (client) => ({
    ms: await timed(() => regressionsShown(client, regressions)),
    mb: residentMb(client.child.pid),
  }));
}
