// Packs what `npm run build` left in dist/ as a .vsix, at the path given or else in the project's folder.
import { existsSync } from 'node:fs';
import { cp, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createVSIX } from '@vscode/vsce';

const { scripts: _scripts, devDependencies: _tools, ...manifest } = JSON.parse(await readFile('package.json', 'utf8'));

// vsce walks its whole folder before it filters, and the examples' build folders can be huge. So give it a copy.
const stage = await mkdtemp(join(tmpdir(), 'hotpath-lens-vsix-'));
try {
  /** @type {string[]} */
  const files = [...manifest.files, 'README.md'].filter(existsSync);
  await Promise.all(files.map((file) => cp(file, join(stage, file), { recursive: true })));
  await writeFile(join(stage, 'package.json'), JSON.stringify({ ...manifest, files }, null, 2));
  await createVSIX({
    cwd: stage,
    packagePath: resolve(process.argv[2] ?? `${manifest.name}.vsix`),
    dependencies: false,
    allowMissingRepository: true,
    // There is no public address to point the README's links at, so the pages and images travel with it.
    rewriteRelativeLinks: false,
  });
} finally {
  await rm(stage, { recursive: true, force: true });
}
