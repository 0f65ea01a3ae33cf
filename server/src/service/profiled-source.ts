import { join } from 'node:path';
import { linesOf } from '../profile/diff';
import type { Suspect } from '../profile/model';
import { findLine, lineFollower } from '../source/follow-line';
import { labelOf } from '../workspace/paths';
import { topOf } from '../workspace/root';
import type { OpenText } from '../workspace/source';
import { SourceFiles } from '../workspace/source/files';
import type { Place, ProjectSource } from './locator';

/** A line's code, without its indentation. */
export interface LinePlace extends Pick<Place, 'path' | 'range'> {
  readonly text: string;
  /** It was rewritten or deleted after it was profiled. */
  readonly edited: boolean;
}

interface FollowedFile {
  /** As saved when it was first needed. */
  readonly first: readonly string[];
  /** Of the project's source, when `lines` were read. */
  readonly revision: number;
  readonly lines: readonly string[];
  readonly follow: ReturnType<typeof lineFollower>;
}

/** Where the lines that a profile names are in the source as it is now. */
export class ProfiledSource {
  readonly #project: ProjectSource;
  readonly #top: string;
  readonly #files: SourceFiles;
  readonly #followed = new Map<string, FollowedFile>();

  constructor(project: ProjectSource, openText: OpenText) {
    this.#project = project;
    this.#top = topOf(project.root);
    this.#files = new SourceFiles(project.boundary, openText);
  }

  /** Names a file of the profile from the project's root. */
  readonly labelOf = (file: string): string => labelOf(this.#project.root, join(this.#top, file));

  /** `line` counts from 1. Nothing when the file is gone, or lies outside the workspace. */
  locate(file: string, line: number): LinePlace | undefined {
    const path = join(this.#top, file);
    const followed = this.#follow(path);
    const found = followed?.follow(line - 1);
    return followed && found && placeOf(path, followed.lines, found.line, found.edited);
  }

  /** A suspect says how its line read, so it is found also in a file that was edited before the editor started. */
  locateSuspect({ file, line, text }: Suspect): LinePlace | undefined {
    const path = join(this.#top, file);
    const followed = this.#follow(path);
    if (!followed) return undefined;
    const first = findLine(followed.first, text, line - 1);
    const carried = first === undefined ? undefined : this.locate(file, first + 1);
    const now = carried ? undefined : findLine(followed.lines, text, line - 1);
    return now === undefined ? carried : placeOf(path, followed.lines, now, false);
  }

  #follow(path: string): FollowedFile | undefined {
    const known = this.#followed.get(path);
    if (known && known.revision >= this.#project.lastChangeOf(path)) return known;
    if (!this.#files.allows(path)) return undefined;
    this.#project.watch(path);
    const text = this.#files.peek(path);
    if (text === undefined) return undefined;
    const [first, lines] = [known?.first ?? linesOf(this.#files.saved(path)?.text ?? text), linesOf(text)];
    const followed = { first, revision: this.#project.revision, lines, follow: lineFollower(first, lines) };
    this.#followed.set(path, followed);
    return followed;
  }
}

function placeOf(path: string, lines: readonly string[], line: number, edited: boolean): LinePlace {
  const whole = lines[line] ?? '';
  const text = whole.trim();
  const start = whole.indexOf(text);
  return {
    path,
    text,
    edited,
    range: { start: { line, character: start }, end: { line, character: start + text.length } },
  };
}
