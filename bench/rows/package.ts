import { execFileSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { MB, SCRATCH } from '../processes';
import type { Row } from '../table';

export async function packageRows(): Promise<Row[]> {
  const path = join(SCRATCH, 'hotpath-lens.vsix');
  execFileSync(process.execPath, ['scripts/package.mjs', path], { stdio: 'pipe' });
  const ours = statSync(path).size / MB;
  return [{ work: 'Size of the `.vsix`', against: 'The limit', ours, theirs: 3, unit: 'MB', atMost: 1 }];
}
