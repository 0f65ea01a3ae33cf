// Bundles the product into dist/. Names on the command line choose some of the bundles.
import { chmod, copyFile, mkdir, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { thirdPartyNotices } from './notices.mjs';

// esbuild puts a banner above its own "use strict", which then has no effect.
const prelude = '"use strict";const __importMetaUrl=require("node:url").pathToFileURL(__filename).href;';

/** Large packages that few runs need. Node reads through a whole bundle at its start, so each is a bundle of its own. */
const libraries = {
  'tree-sitter': 'web-tree-sitter',
  't-quantile': '@stdlib/stats-base-dists-t-quantile',
  'normal-quantile': '@stdlib/stats-base-dists-normal-quantile',
  execa: 'execa',
  json5: 'json5',
};

/** @type {import('esbuild').BuildOptions} */
const node = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  // ES modules in a CommonJS bundle have no import.meta, and web-tree-sitter needs it.
  define: { 'import.meta.url': '__importMetaUrl' },
  banner: { js: prelude },
};

/** @type {import('esbuild').BuildOptions} */
const usingLibraries = {
  ...node,
  alias: Object.fromEntries(Object.entries(libraries).map(([name, library]) => [library, `./${name}.js`])),
  external: Object.keys(libraries).map((name) => `./${name}.js`),
  // This makes `import()` a `require`, which spares starting Node's loader of ES modules.
  supported: { 'dynamic-import': false },
};

/** @type {Record<string, import('esbuild').BuildOptions>} */
const bundles = {
  cli: { ...node, entryPoints: ['server/src/cli/launch.ts'], banner: { js: `#!/usr/bin/env node\n${prelude}` } },
  commands: { ...usingLibraries, entryPoints: ['server/src/cli/main.ts'] },
  server: { ...usingLibraries, entryPoints: ['server/src/lsp/main.ts'] },
  'read-worker': { ...usingLibraries, entryPoints: ['server/src/workspace/read-worker.ts'] },
  'profile-worker': { ...usingLibraries, entryPoints: ['server/src/workspace/profiles/open-worker.ts'] },
  extension: { ...node, entryPoints: ['client/src/extension.ts'] },
  webview: { format: 'iife', target: 'es2022', entryPoints: ['webview/src/main.tsx'] },
  ...Object.fromEntries(
    Object.entries(libraries).map(([name, library]) => [name, { ...node, entryPoints: [library] }]),
  ),
};

const wasmFiles = [
  'web-tree-sitter/web-tree-sitter.wasm',
  ...['rust', 'c-sharp', 'python', 'javascript', 'typescript', 'go', 'java'].map(
    (language) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`,
  ),
];

const chosen = process.argv.slice(2);
const loadedByChosen = [...(chosen.includes('cli') ? ['commands'] : []), ...Object.keys(libraries)];
const names = chosen.length > 0 ? [...new Set([...chosen, ...loadedByChosen])] : Object.keys(bundles);
await mkdir('dist', { recursive: true });
await Promise.all(wasmFiles.map((file) => copyFile(`node_modules/${file}`, `dist/${file.split('/').at(-1)}`)));
const bundled = await Promise.all(names.map(bundle));
if (names.includes('cli')) await chmod('dist/cli.js', 0o755);
if (chosen.length === 0) {
  const shipped = [...bundled.flat(), ...wasmFiles.map((file) => `node_modules/${file}`)];
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', thirdPartyNotices(shipped));
}

/**
 * @param {string} name
 * @returns {Promise<string[]>} The files that left code in the bundle.
 */
async function bundle(name) {
  if (!bundles[name]) throw new Error(`There is no bundle "${name}". Choose from ${Object.keys(bundles).join(', ')}.`);
  const { metafile } = await build({
    bundle: true,
    minify: true,
    logLevel: 'warning',
    outfile: `dist/${name}.js`,
    ...bundles[name],
    metafile: true,
  });
  return Object.values(metafile.outputs)
    .flatMap((output) => Object.entries(output.inputs))
    .filter(([, input]) => input.bytesInOutput > 0)
    .map(([path]) => path);
}
