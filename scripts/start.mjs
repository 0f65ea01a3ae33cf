// `npm start`: builds, prints the example's findings, packages the extension and opens the example with it.
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { run } from './programs.mjs';
import { findCodeServer, findTool } from './tools.mjs';

const example = resolve('examples/orders');
const vsix = resolve('hotpath-lens.vsix');
const shownFile = join(example, 'src', 'pricing.rs');

ensureDependencies();
run(process.execPath, ['scripts/build.mjs']);
console.log('\nThe findings in examples/orders, from `hotpath-lens compare`:\n');
// The example holds a regression, so this command exits 1 when all is well.
spawnSync(process.execPath, [resolve('dist/cli.js'), 'compare'], { cwd: example, stdio: 'inherit' });
console.log('\nThe cause, from `hotpath-lens explain` on two DHAT profiles:\n');
const profiles = ['--base', 'profiles/base.json.gz', '--head', 'profiles/head.json.gz', '--diff', 'regression.patch'];
spawnSync(process.execPath, [resolve('dist/cli.js'), 'explain', ...profiles], { cwd: example, stdio: 'inherit' });
console.log(`\nPacking ${vsix}`);
// vsce lists every file, which would push the findings off the screen.
run(process.execPath, ['scripts/package.mjs', vsix], { quiet: true });

if (!(await openInDesktop()) && !(await serveInBrowser())) {
  console.log(`\nNo VS Code was found. In VS Code, run "Extensions: Install from VSIX..." and choose\n  ${vsix}`);
  console.log(`Then open the folder\n  ${example}`);
}

async function openInDesktop() {
  const code = findTool('code', 'code-insiders', 'codium');
  if (!code) return false;
  const { execa } = await import('execa');
  for (const args of [
    ['--install-extension', vsix, '--force'],
    ['--new-window', example, shownFile],
  ]) {
    if ((await execa(code, args, { stdio: 'inherit', reject: false })).failed) return false;
  }
  console.log('\nHotpath Lens is installed, and the example is open in VS Code.');
  return true;
}

async function serveInBrowser() {
  if (!findCodeServer()) return false;
  const { startCodeServer, writeUserSettings } = await import('./code-server.mjs');
  const profile = await mkdtemp(join(tmpdir(), 'hotpath-lens-start-'));
  const password = randomBytes(12).toString('hex');
  const interrupted = new Promise((done) => {
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, done);
  });
  const server = await startCodeServer({ profile, vsix, password });
  await writeUserSettings(profile);
  console.log(`\nOpen      ${server.url}/?folder=${encodeURIComponent(example)}\nPassword  ${password}`);
  console.log(
    'Then open src/pricing.rs to see the cause, or click the verdict in the status bar. Press Ctrl+C here to stop.',
  );
  await interrupted;
  await server.stop();
  await rm(profile, { recursive: true, force: true });
  return true;
}
