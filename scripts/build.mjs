// Bundles the product into dist/. Names on the command line choose some of the bundles.
import { copyFile, mkdir } from 'node:fs/promises';
import { build } from 'esbuild';

/** @type {import('esbuild').BuildOptions} */
const node = {
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  // ES modules in a CommonJS bundle have no import.meta, and web-tree-sitter needs it.
  define: { 'import.meta.url': '__importMetaUrl' },
  banner: { js: 'const __importMetaUrl=require("node:url").pathToFileURL(__filename).href;' },
};

/** @type {Record<string, import('esbuild').BuildOptions>} */
const bundles = {
  cli: { ...node, entryPoints: ['server/src/cli/main.ts'] },
  server: { ...node, entryPoints: ['server/src/lsp/main.ts'] },
  'read-worker': { ...node, entryPoints: ['server/src/workspace/read-worker.ts'] },
  extension: { ...node, entryPoints: ['client/src/extension.ts'] },
  webview: { format: 'iife', target: 'es2022', entryPoints: ['webview/src/main.tsx'] },
};

const wasmFiles = ['web-tree-sitter/web-tree-sitter.wasm', '@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm'];

const chosen = process.argv.slice(2);
await mkdir('dist', { recursive: true });
await Promise.all([
  ...Object.entries(bundles)
    .filter(([name]) => chosen.length === 0 || chosen.includes(name))
    .map(([name, options]) =>
      build({ bundle: true, minify: true, logLevel: 'warning', outfile: `dist/${name}.js`, ...options }),
    ),
  ...wasmFiles.map((file) => copyFile(`node_modules/${file}`, `dist/${file.split('/').at(-1)}`)),
]);
