import type { Node } from 'web-tree-sitter';
import { csharpOutline } from '../tools/benchmarkdotnet/locate';
import { k6Outline } from '../tools/k6/locate';
import { pythonOutline } from '../tools/pytest-benchmark/locate';
import { type Definition, type Language, languageOf } from './definition';
import type { Place, Point } from './place';
import { rustOutline } from './rust/outline';
import { shifter } from './shift';
import { loadParser, type Parse, type WasmPath } from './syntax';

const OUTLINES: Record<Language, (root: Node, text: string, parse: Parse) => Definition[]> = {
  rust: rustOutline,
  csharp: csharpOutline,
  python: pythonOutline,
  javascript: k6Outline,
};

interface Outline {
  readonly text: string;
  readonly definitions: readonly Definition[];
}

/** One text of one file. It is parsed on first use. */
export class SourceFile {
  private parsed: Promise<readonly Definition[]> | undefined;
  private lineStarts: number[] | undefined;
  /** What the last text without syntax errors held, as carried through the edits since. */
  private sound: Outline | undefined;

  constructor(
    readonly path: string,
    readonly text: string,
    private readonly wasmPath: WasmPath,
  ) {}

  /** Another text of this file, which knows nothing of this one. */
  withText(text: string): SourceFile {
    return text === this.text ? this : new SourceFile(this.path, text, this.wasmPath);
  }

  /** The next text of this file. While it is half typed, it keeps this one's definitions. */
  edited(text: string): SourceFile {
    const next = this.withText(text);
    next.sound = this.sound;
    return next;
  }

  definitions(): Promise<readonly Definition[]> {
    this.parsed ??= this.parse();
    return this.parsed;
  }

  placeOf({ name, extent }: Definition): Place {
    const start = this.pointAt(name.start);
    return {
      path: this.path,
      name: { start, end: this.pointAt(name.end) },
      definition: { start: this.pointAt(extent.start), end: this.pointAt(extent.end) },
    };
  }

  pointAt(offset: number): Point {
    this.lineStarts ??= [0, ...Array.from(this.text.matchAll(/\r\n?|\n/g), (end) => end.index + end[0].length)];
    let line = 0;
    for (let above = this.lineStarts.length; above - line > 1; ) {
      const middle = (line + above) >> 1;
      if ((this.lineStarts[middle] ?? 0) <= offset) line = middle;
      else above = middle;
    }
    return { offset, line, character: offset - (this.lineStarts[line] ?? 0) };
  }

  private async parse(): Promise<readonly Definition[]> {
    const language = languageOf(this.path);
    if (!language) return [];
    const parse = await loadParser(language, this.wasmPath);
    const { text, sound } = this;
    const { fresh, broken } = parse(text, (root) => ({
      fresh: OUTLINES[language](root, text, parse),
      broken: root.hasError,
    }));
    if (!broken) this.sound = { text, definitions: fresh };
    if (!broken || !sound) return fresh;

    // One unclosed bracket can hide every function, or put it in the wrong impl.
    const shift = shifter(sound.text, text);
    const kept = sound.definitions.flatMap((definition) => shift(definition) ?? []);
    const taken = new Set(kept.map(({ name }) => name.start));
    this.sound = { text, definitions: kept };
    return [...kept, ...fresh.filter(({ name }) => !taken.has(name.start))];
  }
}
