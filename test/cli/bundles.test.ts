import { isAscii } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { TestWorkspace } from '../support/lsp-workspace';

// The bundler escapes strings but not regular expressions, and one wide character makes a whole bundle slower to load.
test.each(['server', 'commands', 'read-worker'])('the %s bundle is ASCII', (name) => {
  expect(isAscii(readFileSync(`dist/${name}.js`))).toBe(true);
});

test.each([
  ['plain reports', 'examples/orders', [], []],
  ['a saved comparison', 'test/fixtures/released', ['--comparison', 'saved-comparison.json'], ['zod']],
])('`compare` on %s loads only the libraries that it needs', (_, folder, args, needed) => {
  // zod is inside the bundle, and shows that it has started by its global registry.
  const report = `process.on('exit', () => console.error(JSON.stringify([
    ...Object.keys(require.cache).map((file) => require('path').parse(file).name),
    ...('__zod_globalRegistry' in globalThis ? ['zod'] : []),
  ])));`;
  const hook = new TestWorkspace({ 'loaded.cjs': report }).path('loaded.cjs');
  const { stderr } = cli(folder, ['compare', '--format', 'json', ...args], {
    env: { NODE_OPTIONS: `--require ${hook}` },
  });
  const loaded: string[] = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  expect(loaded.filter((name) => !['loaded', 'cli', 'commands'].includes(name))).toEqual(needed);
});
