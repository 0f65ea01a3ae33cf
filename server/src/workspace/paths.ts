import { dirname, isAbsolute, relative, sep } from 'node:path';

export function isInside(folder: string, path: string): boolean {
  return staysInside(relative(folder, path));
}

function staysInside(steps: string): boolean {
  return steps !== '..' && !steps.startsWith(`..${sep}`) && !isAbsolute(steps);
}

/** How a path is shown: from the folder, with forward slashes, or whole when it lies outside. */
export function labelOf(folder: string, path: string): string {
  const steps = relative(folder, path);
  return staysInside(steps) ? steps.replaceAll(sep, '/') || '.' : path;
}

/** A folder and those above it, nearest first. */
export function foldersUp(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUp(parent)];
}

export const SKIPPED_FOLDERS = /^(?:\..*|target|node_modules|obj|vendor|venv|site-packages|__pycache__)$/;
