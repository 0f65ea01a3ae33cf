// Bundles the product into dist/.
import { chmod, copyFile, mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import { basename } from 'node:path';
import * as esbuild from 'esbuild';
import * as rolldown from 'rolldown';
import { thirdPartyNotices } from './notices.mjs';

/** Large packages that the judge loads with `require`, since it cannot wait. Each is a bundle of its own. */
const libraries = {
  't-quantile': '@stdlib/stats-base-dists-t-quantile',
  'normal-quantile': '@stdlib/stats-base-dists-normal-quantile',
};

const wasmFiles = [
  'web-tree-sitter/web-tree-sitter.wasm',
  ...['rust', 'c-sharp', 'python', 'javascript', 'typescript', 'go', 'java'].map(
    (language) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${language}.wasm`,
  ),
].map((file) => `node_modules/${file}`);

/** @typedef {{ outputs: string[], inputs: string[] }} Built The files written, and those that left code in them. */

await mkdir('dist', { recursive: true });
const built = await Promise.all([
  forNode('cli', 'server/src/cli/launch.ts', { postBanner: '#!/usr/bin/env node' }),
  // Node reads through a whole file before it runs any of it. So in these two, what `import()` loads is split off.
  forNode('commands', 'server/src/cli/main.ts', { codeSplitting: true }),
  forNode('server', 'server/src/lsp/main.ts', { codeSplitting: true }),
  forNode('read-worker', 'server/src/workspace/read-worker.ts'),
  forNode('profile-worker', 'server/src/workspace/profiles/open-worker.ts'),
  forNode('extension', 'client/src/extension.ts'),
  ...Object.entries(libraries).map(([name, library]) => forNode(name, library)),
  webview(),
  ...wasmFiles.map(copy),
]);
await chmod('dist/cli.js', 0o755);
const notices = 'THIRD-PARTY-NOTICES.txt';
await writeFile(`dist/${notices}`, thirdPartyNotices(built.flatMap(({ inputs }) => inputs)));

// The pieces of an earlier build have other names.
const current = new Set([notices, ...built.flatMap(({ outputs }) => outputs)]);
for (const name of await readdir('dist')) if (!current.has(name)) await rm(`dist/${name}`, { recursive: true });

/**
 * @param {string} name
 * @param {string} entry
 * @param {rolldown.OutputOptions} [options]
 * @returns {Promise<Built>}
 */
async function forNode(name, entry, options) {
  const apart = Object.entries(libraries).filter(([, library]) => library !== entry);
  const { output } = await rolldown.build({
    input: { [name]: entry },
    platform: 'node',
    transform: { target: 'node20' },
    resolve: { mainFields: ['module', 'main'] },
    external: ['vscode', ...apart.map(([, library]) => library)],
    moduleTypes: { '.css': 'text' },
    // web-tree-sitter uses `eval`, and an `import()` that spares one bundle may be of no use in another.
    checks: { eval: false, ineffectiveDynamicImport: false },
    output: {
      dir: 'dist',
      format: 'cjs',
      strict: true,
      minify: true,
      // One wide character makes a whole file slower to load.
      charset: 'ascii',
      // THIRD-PARTY-NOTICES.txt holds the licences.
      comments: false,
      // This makes `import()` a `require`, which spares starting Node's loader of ES modules.
      dynamicImportInCjs: false,
      codeSplitting: false,
      chunkFileNames: `${name}-[name]-[hash].js`,
      paths: Object.fromEntries(apart.map(([file, library]) => [library, `./${file}.js`])),
      ...options,
    },
  });
  const modules = output.flatMap((file) => (file.type === 'chunk' ? Object.entries(file.modules) : []));
  return {
    outputs: output.map(({ fileName }) => fileName),
    inputs: modules.filter(([, { renderedLength }]) => renderedLength > 0).map(([path]) => path.replaceAll('\\', '/')),
  };
}

/**
 * Rolldown does not bundle style sheets.
 * @returns {Promise<Built>}
 */
async function webview() {
  const { metafile } = await esbuild.build({
    entryPoints: ['webview/src/main.tsx'],
    outfile: 'dist/webview.js',
    bundle: true,
    minify: true,
    target: 'es2022',
    metafile: true,
  });
  const inputs = Object.values(metafile.outputs).flatMap((output) => Object.entries(output.inputs));
  return {
    outputs: Object.keys(metafile.outputs).map((path) => basename(path)),
    inputs: inputs.filter(([, { bytesInOutput }]) => bytesInOutput > 0).map(([path]) => path),
  };
}

/**
 * @param {string} file
 * @returns {Promise<Built>}
 */
async function copy(file) {
  await copyFile(file, `dist/${basename(file)}`);
  return { outputs: [basename(file)], inputs: [file] };
}
