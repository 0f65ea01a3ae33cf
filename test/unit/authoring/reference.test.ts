import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { injections } from '../../../server/src/authoring/injections';
import { referencePage, warningsPage } from '../../../server/src/authoring/reference';

const REMEDY = 'Run `node scripts/reference.mjs`.';
const read = (path: string) => readFileSync(new URL(`../../../${path}`, import.meta.url), 'utf8');

test('the reference page is current', () => {
  expect(read('docs/reference.md').replaceAll('\r\n', '\n'), REMEDY).toBe(referencePage());
});

test.each(Object.entries(injections()))('%s is current', (path, grammar) => {
  expect(JSON.parse(read(path)), REMEDY).toEqual(grammar);
});

test('the table of warnings is current', () => {
  expect(read('docs/warnings.md').replaceAll('\r\n', '\n'), REMEDY).toBe(warningsPage());
});
