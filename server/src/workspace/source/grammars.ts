import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { WasmPath } from '../../source/syntax';

/** scripts/build.mjs copies the same files. */
const MODULES: Record<Parameters<WasmPath>[0], string> = {
  runtime: 'web-tree-sitter/web-tree-sitter.wasm',
  rust: '@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm',
  csharp: '@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm',
  python: '@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm',
  javascript: '@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm',
};

/** Beside the bundle, or in its package when this code runs unbundled. */
export const wasmPath: WasmPath = (part) => {
  const here = import.meta.url;
  const bundled = fileURLToPath(new URL(posix.basename(MODULES[part]), here));
  return existsSync(bundled) ? bundled : createRequire(here).resolve(MODULES[part]);
};
