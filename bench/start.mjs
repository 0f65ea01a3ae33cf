// Bundles the benchmark into a scratch folder beside a copy of dist/, runs it there, and clears up.
import { spawnSync } from 'node:child_process';
import { cp, mkdtemp, readdir, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { build } from 'esbuild';

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'hotpath-lens-bench-')));
// Ctrl+C ends the benchmark itself, and this process stays to remove its files.
process.on('SIGINT', () => {});
try {
  // A build in another terminal must not change what is being measured.
  await cp('dist', join(scratch, 'dist'), { recursive: true });
  const programs = (await readdir('bench/programs')).map((name) => `bench/programs/${name}`);
  await build({
    entryPoints: ['bench/main.ts', ...programs],
    outdir: scratch,
    bundle: true,
    external: ['playwright-core'],
    minify: true,
    platform: 'node',
    mainFields: ['module', 'main'],
  });
  const { status } = spawnSync(process.execPath, [join(scratch, 'main.js'), ...process.argv.slice(2)], {
    stdio: 'inherit',
    env: { ...process.env, NODE_PATH: resolve('node_modules') },
  });
  process.exitCode = status ?? 1;
} finally {
  await rm(scratch, { recursive: true, force: true });
}
