import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { STATUS, type Status } from '../../server/src/protocol/status';
import { LENS } from '../editing';
import { LspClient } from '../lsp-client';
import { SCRATCH } from '../processes';
import { alternate, median } from '../sampling';
import type { Row } from '../table';

/** Linux counts a process's time in hundredths of a second. */
const MS_PER_TICK = 10;

export async function manyRows(): Promise<Row[]> {
  const [large, small] = [projectOf(500), projectOf(50)];
  const { many, few } = await alternate(5, { many: () => cpuToVerdict(large), few: () => cpuToVerdict(small) });
  const work = "Server's CPU time to the verdict, 500 benchmarks";
  return [{ work, against: '50 benchmarks', ours: median(many), theirs: median(few), unit: 'ms', atMost: 10 }];
}

/** The one benchmark that regressed is the oldest, so it is read last. */
function projectOf(count: number): string {
  const root = join(SCRATCH, `benchmarks-${count}`);
  mkdirSync(join(root, 'hotpath'), { recursive: true });
  writeFileSync(join(root, 'hotpath', 'gate.toml'), '[custom.reading]\n');
  for (let index = 0; index < count; index++) {
    const folder = join(root, '.hotpath', `b${index}`);
    mkdirSync(folder, { recursive: true });
    for (const [side, value] of Object.entries({ base: 10, head: index === 0 ? 20 : 10.1 })) {
      writeFileSync(join(folder, `${side}.json`), JSON.stringify([{ name: 'a', unit: 'ms', value }]));
    }
  }
  return root;
}

function cpuToVerdict(root: string): Promise<number> {
  return LspClient.with({ ...LENS, initializationOptions: { clientCommands: true } }, root, async (client) => {
    await client.notification<Status>(STATUS, ({ loading, text }) => !loading && text.startsWith('b0: 1 regression'));
    const [user, system] =
      readFileSync(`/proc/${client.child.pid}/stat`, 'utf8').split(') ')[1]?.split(' ').slice(11) ?? [];
    return (Number(user) + Number(system)) * MS_PER_TICK;
  });
}
