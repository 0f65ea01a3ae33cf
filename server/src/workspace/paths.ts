import { dirname, isAbsolute, relative, sep } from 'node:path';

export function isInside(folder: string, path: string): boolean {
  return staysInside(stepsTo(folder, path));
}

const PLAIN_STEPS = /^(?:[\\/][^.\\/][^\\/]*)+$/;

/** `relative` is slow, and a report asks about thousands of paths that simply continue the folder's. */
function stepsTo(folder: string, path: string): string {
  const rest = path.slice(folder.length);
  return path.startsWith(folder + sep) && PLAIN_STEPS.test(rest) ? rest.slice(1) : relative(folder, path);
}

function staysInside(steps: string): boolean {
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** How a path is shown: from the folder, with forward slashes, or whole when it lies outside. */
export function labelOf(folder: string, path: string): string {
  const steps = stepsTo(folder, path);
  return staysInside(steps) ? steps.replaceAll(sep, '/') || '.' : path;
}

/** A folder and those above it, nearest first. */
export function foldersUp(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

export const SKIPPED_FOLDERS = /^(?:\..*|target|node_modules|obj|vendor|venv|site-packages|__pycache__)$/;
