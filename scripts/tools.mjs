// Finds the programs that tests need but npm cannot install.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { availableParallelism, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/** A conda-forge prefix. */
export const TOOLS_PREFIX = process.env.HOTPATH_LENS_TOOLS || join(homedir(), '.cache', 'hotpath-lens', 'tools');

/** By the name of the program that each brings. */
export const CONDA_PACKAGES = { 'code-server': 'code-server=4.114.0', nvim: 'nvim', actionlint: 'actionlint' };

/** How many editor tests run at once. A window keeps one core busy, and takes a code-server and a browser. */
export const EDITOR_WINDOWS = Math.min(2, availableParallelism());

/**
 * The prefix comes before PATH, because it holds the versions that the tests were written for.
 * @param {...string} names Names that the program goes by.
 */
export function findTool(...names) {
  const folders = [join(TOOLS_PREFIX, 'bin'), ...(process.env.PATH ?? '').split(delimiter).filter(Boolean)];
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return names
    .flatMap((name) => folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/**
 * A program whose tests are skipped without it, except where a skip counts as a failure.
 * @param {string} name
 */
export function toolForTests(name) {
  const path = findTool(name);
  if (!path && process.env.HOTPATH_LENS_REQUIRE_TOOLS) throw new Error(`${name} is required, but was not found.`);
  return path;
}

export function findChromium() {
  return findTool('chromium', 'chromium-browser', 'google-chrome');
}

/** @returns {{ program: string, args: string[] } | undefined} */
export function findCodeServer() {
  const program = findTool('code-server');
  if (!program) return undefined;
  // conda-forge's launcher takes Node from PATH, and under Node 20 no extension runs. Use the Node beside it.
  const bin = dirname(realpathSync(program));
  const entry = join(bin, '..', 'share', 'code-server', 'out', 'node', 'entry.js');
  return existsSync(entry) ? { program: join(bin, 'node'), args: [entry] } : { program, args: [] };
}

/** What the editor tests lack and how to get it, or nothing when they can run. */
export function missingEditorTools() {
  const packages = Object.values(CONDA_PACKAGES).join(' ');
  const remedies = [
    findCodeServer() ? [] : `  code-server: micromamba create -y -p "${TOOLS_PREFIX}" -c conda-forge ${packages}`,
    findChromium() ? [] : '  Chromium: apt-get install chromium, or put chromium or google-chrome on PATH',
  ].flat();
  return remedies.length > 0 ? `They need:\n${remedies.join('\n')}` : undefined;
}
