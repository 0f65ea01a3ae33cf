import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { SETTINGS, SETTINGS_SECTION } from '../../../server/src/protocol/settings';

const { commands, configuration, grammars, languages, menus, walkthroughs } = manifest.contributes;
const manual = readFileSync('docs/extension.md', 'utf8');

test("the manifest has the server's settings, and restricts every other", () => {
  const restricted = manifest.capabilities.untrustedWorkspaces.restrictedConfigurations;
  const declared = Object.entries(configuration.properties).filter(([name]) => !restricted.includes(name));
  const served = Object.entries(SETTINGS).map(([name, spec]) => [`${SETTINGS_SECTION}.${name}`, spec]);
  expect(Object.fromEntries(declared)).toEqual(Object.fromEntries(served));
  expect(Object.keys(configuration.properties)).toEqual(expect.arrayContaining(restricted));
});

test('the manual lists every command and setting', () => {
  const names = [...commands.map(({ title }) => title.replace('...', '')), ...Object.keys(configuration.properties)];
  expect(names.filter((name) => !manual.includes(name))).toEqual([]);
});

test('menus and the walkthrough use declared commands', () => {
  const inMenus = Object.values(menus).flatMap((items) => items.map(({ command }) => command));
  const inSteps = JSON.stringify(walkthroughs).match(/hotpathLens\.\w+/g) ?? [];
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining([...inMenus, ...inSteps]));
});

test('every file that the manifest names exists', () => {
  const paths = [
    manifest.icon,
    ...manifest.files.filter((path) => path !== 'dist'),
    ...grammars.map(({ path }) => path),
    ...languages.map((language) => language.configuration),
    ...walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown)),
  ];
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
});
