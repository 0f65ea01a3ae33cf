import { groupBy } from '../common/group-by';
import { type FileChange, type Hunk, linesOf, undo } from './diff';
import { SIDES, type Side } from './model';
import { isLibraryFile } from './names';
import { Outline, type Routine, withoutComments, wordsOf } from './outline';

/** The project's source and how it changed. Paths start from the git root. */
export interface Sources {
  /** The files of the working tree. */
  readonly files: readonly string[];
  readonly read: (path: string) => string | undefined;
  readonly changes: readonly FileChange[];
  /** Folders that the git root is known to have been in when a side was profiled. */
  readonly roots?: readonly string[];
}

/** The part of a hunk that lies in one function. Parts that change only comments or spacing are no edits. */
export interface Edit {
  readonly file: ProjectFile;
  readonly hunk: Hunk;
  /** Head's function, or the baseline's if it is gone. */
  readonly routine: Routine;
  /** The lines that hold code, by their numbers on each side. */
  readonly lines: Record<Side, number[]>;
  /** Those lines without comments. */
  readonly code: Record<Side, string>;
}

/** Reads each file once, and only when a profile or the diff leads to it. */
export class ProfiledProject {
  readonly #changes: Record<Side, Map<string, FileChange>> = { base: new Map(), head: new Map() };
  readonly #files = new Map<FileChange, ProjectFile>();

  constructor(readonly sources: Sources) {
    const changed = new Set(sources.changes.map(({ head }) => head));
    const unchanged = sources.files.flatMap((path) => (changed.has(path) ? [] : { base: path, head: path, hunks: [] }));
    for (const change of [...sources.changes, ...unchanged]) {
      if (change.base) this.#changes.base.set(change.base, change);
      if (change.head) this.#changes.head.set(change.head, change);
    }
  }

  /** The changed files come first. */
  paths(side: Side): string[] {
    return [...this.#changes[side].keys()];
  }

  file(side: Side, path: string): ProjectFile | undefined {
    const change = this.#changes[side].get(path);
    if (!change) return undefined;
    const text = () => (change.head ? linesOf(this.sources.read(change.head) ?? '') : []);
    const file = this.#files.get(change) ?? new ProjectFile(change, text());
    this.#files.set(change, file);
    return file;
  }

  /** The source files that the diff touches, and any other that a profile has led to. */
  filesInPlay(): ProjectFile[] {
    for (const { base, head } of this.sources.changes) {
      const path = head ?? base ?? '';
      if (isSourceFile(path)) this.file(head ? 'head' : 'base', path);
    }
    return [...this.#files.values()];
  }
}

const SOURCE_FILE = /\.(?:rs|go|py|[cm]?[jt]sx?|c|cc|cpp|cxx|h|hpp|java|kt|scala|cs|rb|swift|zig|php)$/;

export function isSourceFile(path: string): boolean {
  return SOURCE_FILE.test(path) && !isLibraryFile(path);
}

/** A file of the project on both sides. Head's lines and functions stand for the baseline's wherever they can. */
export class ProjectFile {
  /** In the working tree, or in the baseline if the file was deleted. */
  readonly path: string;
  readonly code: Record<Side, readonly string[]>;
  readonly outlines: Record<Side, Outline>;
  readonly edits: Edit[] = [];
  /** For each of the baseline's lines, head's. A line in a hunk has 0. */
  readonly #carried: number[];
  readonly #editAt: Record<Side, Edit[]> = { base: [], head: [] };
  readonly #successors = new Map<Routine, Routine>();
  readonly #words: Record<Side, Map<Routine | undefined, Set<string>>> = { base: new Map(), head: new Map() };

  constructor(
    readonly change: FileChange,
    readonly text: readonly string[],
  ) {
    this.path = change.head ?? change.base ?? '';
    const { lines, carried } = undo(text, change.hunks);
    const head = withoutComments(this.path, text);
    const base = change.hunks.length > 0 ? withoutComments(this.path, lines) : head;
    const outline = new Outline(head);
    this.#carried = carried;
    this.code = { base, head };
    this.outlines = { base: base === head ? outline : new Outline(base), head: outline };
    for (const hunk of change.hunks) this.#addEdits(hunk);
  }

  editAt(side: Side, line: number): Edit | undefined {
    return this.#editAt[side][line];
  }

  headLine(side: Side, line: number): number {
    return side === 'head' ? line : (this.#carried[line] ?? 0);
  }

  routineAt(side: Side, line: number): Routine {
    return this.inHead(side, this.outlines[side].routineAt(line));
  }

  /** What a side's function is in head. A function that is gone stays as it is. */
  inHead(side: Side, routine: Routine): Routine {
    if (side === 'head' || this.outlines.base === this.outlines.head) return routine;
    const successor = this.#successors.get(routine) ?? this.#successorOf(routine);
    this.#successors.set(routine, successor);
    return successor;
  }

  /** The lines of one of head's functions, without those of the functions inside it. */
  linesIn(routine: Routine): number[] {
    const all = Array.from({ length: routine.end - routine.header + 1 }, (_, index) => routine.header + index);
    return all.filter((line) => this.outlines.head.routineAt(line) === routine);
  }

  /** The words in one of head's functions as it reads on a side, or in the whole file. */
  words(side: Side, routine?: Routine): ReadonlySet<string> {
    if (this.#words[side].size === 0) {
      const lines = groupBy(this.code[side].entries(), ([index]) => this.routineAt(side, index + 1));
      for (const [owner, own] of lines) this.#words[side].set(owner, new Set(own.flatMap(([, text]) => wordsOf(text))));
      this.#words[side].set(undefined, new Set([...this.#words[side].values()].flatMap((words) => [...words])));
    }
    return this.#words[side].get(routine) ?? new Set();
  }

  #successorOf(routine: Routine): Routine {
    const { head, base } = this.outlines;
    if (routine === base.top) return head.top;
    const sameHeader = this.#carried[routine.header];
    if (sameHeader) return head.routineAt(sameHeader);
    const named = head.routines.filter(({ name }) => name === routine.name);
    const kept = this.#carried
      .slice(routine.header, routine.end + 1)
      .flatMap((line) => (line ? head.routineAt(line) : []));
    // A function that was renamed keeps lines of its body.
    const renamed = kept.find(({ name }) => name && !base.routines.some((old) => old.name === name));
    return named.find((other) => kept.includes(other)) ?? named[0] ?? renamed ?? routine;
  }

  #addEdits(hunk: Hunk): void {
    const lines = SIDES.flatMap((side) =>
      hunk[side].lines.map((_, index) => ({ side, line: hunk[side].start + index })),
    ).filter(({ side, line }) => this.code[side][line - 1]);
    for (const [routine, part] of groupBy(lines, ({ side, line }) => this.routineAt(side, line))) {
      const on = (side: Side) => part.filter((entry) => entry.side === side).map(({ line }) => line);
      const numbers = { base: on('base'), head: on('head') };
      const codeOn = (side: Side) => numbers[side].map((line) => this.code[side][line - 1]).join('\n');
      const edit = { file: this, hunk, routine, lines: numbers, code: { base: codeOn('base'), head: codeOn('head') } };
      if (this.#essence(edit.code.base) !== this.#essence(edit.code.head)) {
        this.edits.push(edit);
        for (const { side, line } of part) this.#editAt[side][line] = edit;
        continue;
      }
      for (const [index, line] of numbers.base.entries()) {
        this.#carried[line] = numbers.head[index] ?? numbers.head.at(-1) ?? 0;
      }
    }
  }

  /** Code without what a formatter changes. In Python, how deep a statement starts has a meaning. */
  #essence(code: string): string {
    const depth = this.path.endsWith('.py') ? code.search(/\S/) : 0;
    return (
      depth +
      code
        .replaceAll("'", '"')
        .replace(/("[^"\n]*")|\s+/g, '$1')
        .replace(/[,;](?=[)\]}]|$)/g, '')
    );
  }
}
