// `npm test`: installs what it can, then runs every check. Arguments go to vitest.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { npm } from './programs.mjs';
import { CONDA_PACKAGES, findChromium, findTool, missingEditorTools, TOOLS_PREFIX } from './tools.mjs';

ensureDependencies();
installCondaTools();
const missing = missingEditorTools();
if (missing && process.env.HOTPATH_LENS_REQUIRE_TOOLS) {
  console.error(`The editor tests cannot run, and HOTPATH_LENS_REQUIRE_TOOLS forbids skipping them. ${missing}`);
  process.exit(1);
}
for (const step of ['lint', 'types', 'build']) npm('run', step);
npm(
  'exec',
  '--',
  'vitest',
  'run',
  '--reporter=default',
  '--reporter=./scripts/skipped-tests.mjs',
  ...process.argv.slice(2),
);

/** A failure here is not the end: the tests that need these programs say that they were skipped. */
function installCondaTools() {
  const micromamba = findTool('micromamba');
  const packages = Object.entries(CONDA_PACKAGES).flatMap(([program, name]) => (findTool(program) ? [] : name));
  // code-server is a large download, and of no use without a browser to drive it.
  if (!micromamba || !findChromium() || packages.length === 0) return;
  console.log(`Installing ${packages.join(', ')} into ${TOOLS_PREFIX}`);
  const verb = existsSync(join(TOOLS_PREFIX, 'conda-meta')) ? 'install' : 'create';
  spawnSync(micromamba, [verb, '-y', '-q', '-p', TOOLS_PREFIX, '-c', 'conda-forge', ...packages], { stdio: 'inherit' });
}
