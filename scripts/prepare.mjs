// npm runs this before it packs a checkout, and in a temporary clone when it installs from a git URL.
import { lstatSync, mkdirSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { ensureDependencies } from './dependencies.mjs';
import { run } from './programs.mjs';

const { npm_config_global: isGlobal, npm_config_global_prefix: prefix = '' } = process.env;
if (isGlobal === 'true' && basename(process.cwd()).startsWith('git-clone')) removeLinkToClone();
ensureDependencies();
run(process.execPath, ['scripts/build.mjs']);

/**
 * npm passes `--global` on to the install that should give the clone its packages. That one links the clone into the
 * global folder instead, and the finished package would be unpacked through the link and deleted with the clone.
 */
function removeLinkToClone() {
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', 'hotpath-lens');
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  // npm sets this variable while that inner install runs, which still needs its link.
  if (process.env._PACOTE_NO_PREPARE_ || !isLink || realpathSync(place) !== realpathSync('.')) return;
  unlinkSync(place);
  mkdirSync(place);
}
