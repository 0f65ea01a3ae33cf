import type { Definition } from './definition';
import { LANGUAGES, languageOf } from './languages';
import type { Place, Point } from './place';
import type { Locator } from './query';
import { shifter } from './shift';
import { loadParser, type WasmPath } from './syntax';

/** What parsing needs from outside. */
interface Parsing {
  readonly wasmPath: WasmPath;
  loadLocators(): Promise<readonly Locator[]>;
}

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
    private readonly parsing: Parsing,
  ) {}

  /** Another text of this file, which knows nothing of this one. */
  withText(text: string): SourceFile {
    return text === this.text ? this : new SourceFile(this.path, text, this.parsing);
  }

  /** The next text of this file. While it is half typed, it keeps this one's definitions. */
  edited(text: string): SourceFile {
    const next = this.withText(text);
    next.sound = this.sound;
    return next;
  }

  /** The language's outline, and what each tool's locator adds to it. */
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
    const { grammar, outline } = LANGUAGES[language];
    const locators = (await this.parsing.loadLocators()).filter((locator) => locator.language === language);
    const { text, sound } = this;
    if (!grammar) return locators.flatMap((locator) => locator.scan?.(text) ?? []);
    const parse = await loadParser(typeof grammar === 'string' ? grammar : grammar(this.path), this.parsing.wasmPath);
    const { fresh, broken } = parse(text, (root) => {
      const outlined = outline?.(root, text, parse) ?? [];
      const added = locators.flatMap((locator) => locator.definitions?.(root, text, outlined) ?? []);
      return { fresh: [...outlined, ...added], broken: root.hasError };
    });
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
