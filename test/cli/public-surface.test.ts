import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../package.json';
import { CLI } from '../support/cli';
import { extensionSurface, flagSurface, outputSurface } from '../support/public-surface';

// The lists were recorded from the last release by the same functions. Add lines at a release, and never remove one.
test.each([
  ['command ids and settings', 'extension', () => extensionSurface(manifest)],
  ['commands and flags', 'flags', () => flagSurface(CLI)],
  ['exit statuses and JSON fields', 'output', () => outputSurface(CLI)],
])('the released %s are all still there', (_, list, surface) => {
  const released = readFileSync(`test/fixtures/released/surface/${list}.txt`, 'utf8').trim().split(/\r?\n/);
  const present = new Set(surface());
  expect(released.length).toBeGreaterThan(20);
  expect(released.filter((line) => !present.has(line))).toEqual([]);
});
