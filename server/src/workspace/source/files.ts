import { existsSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SourceFile } from '../../source/source-file';
import type { WasmPath } from '../../source/syntax';
import { loadLocators } from '../../tools/registry';
import { fileStamp, namesIn, orNothing, readText, statsOf } from '../disk';
import { isInside } from '../paths';

export type OpenText = (path: string) => string | undefined;

const MAX_SOURCE_BYTES = 4 * 1024 * 1024;
const MAX_CACHED_CHARACTERS = 32 * 1024 * 1024;

interface Cached {
  readonly file: SourceFile;
  /** Empty for a buffer's text. */
  readonly stamp: string;
}

/** The only reader of source files. It refuses whatever lies outside the boundary, also through a link. */
export class SourceFiles {
  /** Least recently used first. */
  private readonly cache = new Map<string, Cached>();
  private cachedCharacters = 0;
  private readonly looked = new Map<string, boolean>();
  private realBoundary: string | undefined;
  /** Counts the calls of `lookAgain`, for those who keep what they derive from files. */
  round = 0;

  constructor(
    readonly boundary: string,
    private readonly openText: OpenText,
  ) {}

  /** Until this is called, each file is checked for changes only once. */
  lookAgain(): void {
    this.looked.clear();
    this.round++;
  }

  get(path: string): SourceFile | undefined {
    const exists = this.looked.get(path);
    if (exists === false) return undefined;
    const cached = this.cache.get(path);
    if (exists && cached) return cached.file;

    const current = this.read(path, cached);
    this.looked.set(path, current !== undefined);
    this.keep(path, current);
    return current?.file;
  }

  /** The text on disk, whatever a buffer holds. */
  saved(path: string): { text: string; modified: number } | undefined {
    const stats = this.stat(path);
    const text = stats && readText(path);
    return stats && text !== undefined ? { text, modified: stats.mtimeMs } : undefined;
  }

  /** The current text, without filling the cache. */
  peek(path: string): string | undefined {
    return this.openText(path) ?? this.saved(path)?.text;
  }

  namesIn(folder: string): string[] {
    return this.allows(folder) ? namesIn(folder) : [];
  }

  allows(path: string): boolean {
    if (path.includes('\0')) return false;
    this.realBoundary ??= orNothing(() => realpathSync.native(this.boundary)) ?? this.boundary;
    if (!isInside(this.boundary, path) && !isInside(this.realBoundary, path)) return false;
    const real = existsSync(path) ? orNothing(() => realpathSync.native(path)) : undefined;
    return real === undefined || isInside(this.realBoundary, real);
  }

  private read(path: string, cached: Cached | undefined): Cached | undefined {
    const open = this.openText(path);
    const stats = open === undefined ? this.stat(path) : undefined;
    if (open === undefined ? !stats : open.length > MAX_SOURCE_BYTES || !this.allows(path)) return undefined;
    const stamp = fileStamp(stats);
    if (stats && cached?.stamp === stamp) return cached;
    const text = open ?? readText(path);
    if (text === undefined) return undefined;
    return { stamp, file: cached?.file.edited(text) ?? new SourceFile(path, text, { wasmPath, loadLocators }) };
  }

  private stat(path: string) {
    const stats = statsOf(path);
    return stats?.isFile() && stats.size <= MAX_SOURCE_BYTES && this.allows(path) ? stats : undefined;
  }

  private keep(path: string, current: Cached | undefined): void {
    this.cachedCharacters += (current?.file.text.length ?? 0) - (this.cache.get(path)?.file.text.length ?? 0);
    this.cache.delete(path);
    if (current) this.cache.set(path, current);
    if (this.cachedCharacters <= MAX_CACHED_CHARACTERS) return;
    const [oldest] = this.cache.keys();
    if (oldest !== undefined) this.keep(oldest, undefined);
  }
}

/** Beside the bundle, or in its package when this code runs unbundled. */
export const wasmPath: WasmPath = (grammar) => {
  const file = grammar
    ? `@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`
    : 'web-tree-sitter/web-tree-sitter.wasm';
  const here = import.meta.url;
  const bundled = fileURLToPath(new URL(posix.basename(file), here));
  return existsSync(bundled) ? bundled : createRequire(here).resolve(file);
};
