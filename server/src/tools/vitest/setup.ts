import { posix } from 'node:path';
import { at } from '../../results/input/json';
import { byManifest, filesNamed, lockFiles, nearest, type ProjectTree, type Setup, type Suite } from '../setup';

const MANIFEST = /^package\.json$/;
/** From Vitest 5 on, `bench` is not imported, but handed to a test. */
const BENCH_IN_TEST = /\(\s*\{[^{}]*\bbench\b|\w\.bench\(/;

/** How each package manager installs without changing its lock file, and runs something in a folder. */
const NPM = {
  name: 'npm',
  install: ['install', '--no-save', '--no-audit', '--no-fund'],
  folder: '--prefix',
  exec: ['exec', '--no', '--'],
};
const MANAGERS: Record<string, typeof NPM> = {
  'package-lock.json': NPM,
  'pnpm-lock.yaml': { name: 'pnpm', install: ['install', '--frozen-lockfile'], folder: '--dir', exec: ['exec'] },
  'yarn.lock': { name: 'yarn', install: ['install', '--frozen-lockfile'], folder: '--cwd', exec: ['run'] },
};

export const setup: Setup = {
  manifest: MANIFEST,
  find(project) {
    const found = filesNamed(project, /\.bench(?:mark)?\.[cm]?[jt]sx?$/).filter((file) =>
      [/["'](?:vitest|vite-plus\/test)["']|^\s*bench\(/m, BENCH_IN_TEST].some((sign) => sign.test(project.read(file))),
    );
    const manifests = filesNamed(project, MANIFEST);
    const users = manifests.filter((file) => project.read(file).includes('"vitest"'));
    return byManifest(users, found).map(([manifest, sources]) => suiteOf(project, manifest, sources));
  },
  example: {
    path: 'sort.bench.js',
    needs:
      "Run `npm install --save-dev vitest@4`. In Vitest 5, write `test('sort', ({ bench }) => bench('sort', ...).run())` instead.",
    text: `import { bench } from 'vitest';

bench('sort', () => {
  [3, 1, 2].sort();
});
`,
  },
};

function suiteOf(project: ProjectTree, manifest: string, sources: string[]): Suite {
  const folder = posix.dirname(manifest);
  const lock = nearest(lockFiles(project, ...Object.keys(MANAGERS)), manifest);
  const manager = MANAGERS[posix.basename(lock ?? '')] ?? NPM;
  const inFolder = (path: string, ...args: string[]) => [
    manager.name,
    ...(path === '.' ? [] : [manager.folder, path]),
    ...args,
  ];
  const install = inFolder(posix.dirname(lock ?? manifest), ...manager.install);
  const output = sources.some((file) => BENCH_IN_TEST.test(project.read(file)))
    ? ['--reporter=json', '--outputFile={out}/vitest.json']
    : ['--outputJson', '{out}/vitest.json'];
  const command = [
    ...inFolder(folder, ...manager.exec, 'vitest', 'bench', '--run', ...output),
    // npm alone stays in the folder in which it was started.
    ...(manager === NPM && folder !== '.' ? ['--root', folder] : []),
  ];
  const needsBuild = importsBuild(project, manifest, sources);
  const steps = needsBuild ? { prepare: install, build: inFolder(folder, 'run', 'build') } : { build: install };
  return {
    folder,
    sources,
    table: { ...steps, command, harness: sources },
    sections: ['benchmarks.timing'],
    ci: manager === NPM ? [] : [{ run: ['corepack', 'enable'] }],
  };
}

/** A benchmark that imports the package by its name, or from a folder that git ignores, measures what was built. */
function importsBuild(project: ProjectTree, manifest: string, sources: readonly string[]): boolean {
  const data = project.data(manifest);
  if (!at(data, 'scripts', 'build')) return false;
  return sources.some((file) =>
    [...project.read(file).matchAll(/(?:from|import\(|require\()\s*["']([^"']+)/g)].some(([, specifier = '']) => {
      if (!specifier.startsWith('.')) return `${specifier}/`.startsWith(`${at(data, 'name')}/`);
      const path = posix.join(posix.dirname(file), specifier, '.').replace(/(?:\.\w+|\/)$/, '');
      return path === posix.dirname(manifest) || !project.files.some((each) => each.startsWith(path));
    }),
  );
}
