import { isAscii } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { cli } from '../support/cli';
import { TestWorkspace } from '../support/lsp-workspace';

// One wide character makes a whole file slower to load.
test('the server and the commands are ASCII', () => {
  const files = readdirSync('dist').filter((name) => /^(server|commands|read-worker).*\.js$/.test(name));
  expect(files).toEqual(expect.arrayContaining(['server.js', 'commands.js', 'read-worker.js']));
  expect(files.filter((name) => !isAscii(readFileSync(`dist/${name}`)))).toEqual([]);
});

test.each([
  ['plain reports', 'examples/orders', [], []],
  ['a saved comparison', 'test/fixtures/released', ['--comparison', 'saved-comparison.json'], ['zod']],
])('`compare` on %s loads only the libraries that it needs', (_, folder, args, needed) => {
  const hook = new TestWorkspace({
    'loaded.cjs': "process.on('exit', () => console.error(JSON.stringify(Object.keys(require.cache))));",
  }).path('loaded.cjs');
  const { stderr } = cli(folder, ['compare', '--format', 'json', ...args], {
    env: { NODE_OPTIONS: `--require ${hook}` },
  });
  const loaded: string[] = JSON.parse(stderr.trim().split('\n').at(-1) ?? '');
  expect(librariesIn(loaded)).toEqual(needed);
});

test('the server starts without the libraries that a policy does not need', () => {
  expect(librariesIn(['dist/server.js'])).toEqual(['zod']);
  const everything = readdirSync('dist').filter((name) => name.endsWith('.js'));
  expect(librariesIn(everything.map((name) => `dist/${name}`))).toEqual(Object.keys(LIBRARIES));
});

/** The large ones, each with some text that only it holds. */
const LIBRARIES = {
  zod: '$ZodError',
  execa: 'ExecaError',
  json5: 'JSON5: invalid',
  'tree-sitter': '_ts_parser_new_wasm',
  '@stdlib': 'invalid argument. ',
};

function librariesIn(files: readonly string[]): string[] {
  const texts = files.map((file) => readFileSync(file, 'utf8'));
  return Object.entries(LIBRARIES).flatMap(([name, sign]) => (texts.some((text) => text.includes(sign)) ? name : []));
}
