import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import manifest from '../../../package.json';
import { SETTINGS, SETTINGS_SECTION } from '../../../server/src/protocol/settings';
import { isInside } from '../../../server/src/workspace/paths';

const { commands, configuration, grammars, languages, menus, walkthroughs } = manifest.contributes;
const manual = readFileSync('docs/extension.md', 'utf8');

test("the manifest has the server's settings, and restricts every other", () => {
  const restricted = manifest.capabilities.untrustedWorkspaces.restrictedConfigurations;
  const declared = Object.entries(configuration.properties).filter(([name]) => !restricted.includes(name));
  const served = Object.entries(SETTINGS).map(([name, spec]) => [`${SETTINGS_SECTION}.${name}`, spec]);
  expect(Object.fromEntries(declared)).toEqual(Object.fromEntries(served));
  expect(Object.keys(configuration.properties)).toEqual(expect.arrayContaining(restricted));
});

test('the manual has a row for every command and setting', () => {
  const rows = [
    ...commands.map(({ title }) => title.replace('...', '')),
    ...Object.keys(configuration.properties).map((name) => `\`${name}\``),
  ];
  expect(rows.filter((name) => !manual.includes(`| ${name} |`))).toEqual([]);
});

test('the built extension registers every declared command', () => {
  // Every member of this stand-in for VS Code's API is itself, whether it is read, called or extended.
  const activate = `
    const registerCommand = (id) => console.log(id);
    const answers = { registerCommand, version: '1.999.0', then: () => {}, [Symbol.iterator]: function* () {}, [Symbol.toPrimitive]: () => '' };
    const anything = new Proxy(function () {}, {
      get: (target, name) => (name === 'prototype' ? target.prototype : (answers[name] ?? anything)),
      set: () => true,
      apply: () => anything,
      construct: (_, __, made) => (made === anything ? anything : Object.create(made.prototype)),
    });
    const modules = require('node:module'), { _load } = modules;
    modules._load = (name, ...rest) => (name === 'vscode' ? anything : _load(name, ...rest));
    require(${JSON.stringify(manifest.main)}).activate(anything);
    process.exit();`;
  const registered = execFileSync(process.execPath, ['-e', activate], { encoding: 'utf8' }).split('\n');
  expect(commands.map(({ command }) => command).filter((id) => !registered.includes(id))).toEqual([]);
});

test('menus and the walkthrough use declared commands', () => {
  const inMenus = Object.values(menus).flatMap((items) => items.map(({ command }) => command));
  const inSteps = JSON.stringify(walkthroughs).match(/(?<=[cC]ommand:)hotpathLens\.\w+/g) ?? [];
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining([...inMenus, ...inSteps]));
});

test('every file that the manifest names exists, and is packed', () => {
  const paths = [
    manifest.icon,
    manifest.main,
    ...Object.values(manifest.bin),
    ...manifest.files,
    ...grammars.map(({ path }) => path),
    ...languages.map((language) => language.configuration),
    ...walkthroughs.flatMap(({ steps }) => steps.map(({ media }) => media.markdown)),
  ];
  expect(paths.filter((path) => !existsSync(path))).toEqual([]);
  const isPacked = (path: string) => manifest.files.some((packed) => isInside(packed, path));
  expect(paths.filter((path) => !isPacked(path))).toEqual([]);
});
