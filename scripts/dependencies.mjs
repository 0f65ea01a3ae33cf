import { existsSync, readFileSync } from 'node:fs';
import { npm } from './programs.mjs';

/** Installs the locked packages, unless they are all there. None of them needs its install script. */
export function ensureDependencies() {
  const installed = packagesIn('node_modules/.package-lock.json');
  const complete = Object.entries(packagesIn('package-lock.json')).every(
    ([path, { version, optional }]) => path === '' || optional || installed[path]?.version === version,
  );
  // A global install passes its settings on to the scripts that it runs.
  if (!complete)
    npm('ci', '--global=false', '--include=dev', '--ignore-scripts', '--prefer-offline', '--no-audit', '--no-fund');
}

/**
 * @param {string} lockfile
 * @returns {Record<string, { version?: string, optional?: boolean }>}
 */
function packagesIn(lockfile) {
  return existsSync(lockfile) ? JSON.parse(readFileSync(lockfile, 'utf8')).packages : {};
}
