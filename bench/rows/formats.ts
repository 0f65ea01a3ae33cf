import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { FORMATS } from '../data/formats';
import { CLI, runNode, SCRATCH } from '../processes';
import { alternate, median } from '../sampling';
import type { Row } from '../table';

const GATE = '[benchmarks.timing]\n[benchmarks.icount]\n[bundles.size]\n';

export async function formatsRows(): Promise<Row[]> {
  const root = join(SCRATCH, 'formats');
  mkdirSync(join(root, 'hotpath'), { recursive: true });
  writeFileSync(join(root, 'hotpath', 'gate.toml'), GATE);
  const rows: Row[] = [];
  for (const [title, write] of Object.entries(FORMATS)) {
    const comparing = (count: number) => {
      const names = Array.from({ length: count }, (_, index) => `case${index}`);
      const sides = Object.entries({ base: 100, head: 101 }).flatMap(([side, cost]) => {
        writeFileSync(join(root, `${side}-${count}`), write(names, cost));
        return [`--${side}`, `${side}-${count}`];
      });
      return () => runNode([CLI, 'compare', ...sides], root, new RegExp(`\\b${count} unchanged`)).ms;
    };
    const { large, small } = await alternate(3, { large: comparing(100_000), small: comparing(10_000) });
    const work = `\`compare\`, 100,000 entries of ${title}`;
    rows.push({ work, against: '10,000 entries', ours: median(large), theirs: median(small), unit: 'ms', atMost: 10 });
  }
  rmSync(root, { recursive: true });
  return rows;
}
