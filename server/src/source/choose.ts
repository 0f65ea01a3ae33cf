import type { Location } from '../results/model';
import type { Definition } from './definition';
import type { Match } from './query';
import { shifter } from './shift';
import type { SourceFile } from './source-file';

export interface Found {
  readonly file: SourceFile;
  readonly definition: Definition;
}

/** Picks among matches. The reported line settles a tie, and its choice is then followed through edits. */
export class Chooser {
  /** New results bring new locations, and so a new choice. */
  private readonly choices = new WeakMap<Location, Found>();

  /** More than one means that the entry is ambiguous. */
  best(matches: readonly (Found & Match)[], hint?: Location): Found[] {
    const top = matches.reduce((highest, { rank }) => Math.max(highest, rank), Number.NEGATIVE_INFINITY);
    const tied = matches.filter(({ rank }) => rank === top);
    const [first] = tied;
    if (!hint || !first || tied.some(({ file }) => file !== first.file)) return tied;
    if (tied.length === 1) {
      // An unlabelled site has no name, so only this memory tells it from one that is typed later.
      if (first.definition.kind === 'site') this.choices.set(hint, first);
      return tied;
    }

    const earlier = this.choices.get(hint);
    const [chosen, rival] = earlier ? followed(earlier, tied) : onLine(tied, hint);
    if (!chosen || rival) return tied;
    this.choices.set(hint, chosen);
    return [chosen];
  }
}

function followed(earlier: Found, tied: Found[]): Found[] {
  const file = tied[0]?.file;
  const now =
    file === earlier.file ? earlier.definition : file && shifter(earlier.file.text, file.text)(earlier.definition);
  return tied.filter(({ definition }) => definition.name.start === now?.name.start);
}

function onLine(tied: Found[], { line, column }: Location): Found[] {
  const near = tied.filter(
    ({ file, definition }) =>
      file.pointAt(definition.extent.start).line < line && line - 1 <= file.pointAt(definition.name.start).line,
  );
  if (near.length < 2) return near;
  return near.filter(({ file, definition }) => file.pointAt(definition.name.start).character + 1 === column);
}
