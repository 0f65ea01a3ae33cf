import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { afterAll, expect, test } from 'vitest';
import { thirdPartyNotices } from '../../../scripts/notices.mjs';

const scratch = await mkdtemp(join(tmpdir(), 'hotpath-lens-scripts-'));
afterAll(() => rm(scratch, { recursive: true }));

async function fileOfPackage(folder: string, name: string, licence?: string): Promise<string> {
  const path = join(scratch, 'node_modules', folder);
  await mkdir(path, { recursive: true });
  await writeFile(join(path, 'package.json'), JSON.stringify({ name, version: '1.0.0' }));
  if (licence) await writeFile(join(path, 'LICENSE.md'), licence);
  return `${path}/lib/index.js`;
}

test('notices name each bundled package, with each text once', async () => {
  const notices = thirdPartyNotices([
    'client/src/extension.ts',
    await fileOfPackage('@scope/a', '@scope/a', 'Shared terms'),
    await fileOfPackage('b', 'b', 'Shared terms'),
    await fileOfPackage('b/node_modules/nested', 'nested', 'Other terms'),
  ]);
  expect(notices.split(/\n+=+\n/).slice(1)).toEqual([
    '@scope/a 1.0.0\nb 1.0.0\n\nShared terms',
    'nested 1.0.0\n\nOther terms\n',
  ]);
});

test('a package without a licence stops the build', async () => {
  const file = await fileOfPackage('bare', 'bare');
  expect(() => thirdPartyNotices([file])).toThrow('bare is bundled, but states no licence.');
});

test('where tools are required, npm test fails without them and says how to get them', async () => {
  await writeFile(join(scratch, 'package-lock.json'), '{"packages":{}}');
  const env = { PATH: '', HOTPATH_LENS_TOOLS: scratch, HOTPATH_LENS_REQUIRE_TOOLS: '1' };
  const { exitCode, stderr } = await execa(process.execPath, [join(process.cwd(), 'scripts/test.mjs')], {
    cwd: scratch,
    env,
    reject: false,
  });
  expect(exitCode).toBe(1);
  expect(stderr).toMatch(/micromamba create.*code-server=.*\n.*apt-get install chromium/);
});
