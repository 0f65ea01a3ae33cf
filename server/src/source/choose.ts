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
  private readonly choices = new WeakMap<Location, { chosen: Found; rivals: readonly Found[] }>();

  /** More than one means that the entry is ambiguous. */
  best(matches: readonly (Found & Match)[], hint?: Location): Found[] {
    const earlier = hint && this.choices.get(hint);
    // What was passed over once does not become the entry when the chosen one is renamed or deleted.
    const passedOver = earlier?.rivals.flatMap((rival) => followed(rival, matches)) ?? [];
    const open = matches.filter((match) => !passedOver.includes(match));
    const top = open.reduce((highest, { rank }) => Math.max(highest, rank), Number.NEGATIVE_INFINITY);
    const tied = open.filter(({ rank }) => rank === top);
    const [first] = tied;
    if (!hint || !first || tied.some(({ file }) => file !== first.file)) return tied;

    const [chosen, rival] = tied.length === 1 ? tied : earlier ? followed(earlier.chosen, tied) : onLine(tied, hint);
    if (!chosen || rival) return tied;
    // Only this memory tells an anonymous definition from one that is typed later.
    if (matches.length > 1 || chosen.definition.anonymous) {
      this.choices.set(hint, { chosen, rivals: matches.filter((match) => match !== chosen) });
    }
    return [chosen];
  }
}

function followed(earlier: Found, tied: readonly Found[]): Found[] {
  const file = tied.find((found) => found.file.path === earlier.file.path)?.file;
  const now =
    file === earlier.file ? earlier.definition : file && shifter(earlier.file.text, file.text)(earlier.definition);
  return tied.filter((found) => found.file === file && found.definition.name.start === now?.name.start);
}

function onLine(tied: Found[], { line, column }: Location): Found[] {
  const near = tied.filter(
    ({ file, definition }) =>
      file.pointAt(definition.extent.start).line < line && line - 1 <= file.pointAt(definition.name.start).line,
  );
  if (near.length < 2) return near;
  return near.filter(({ file, definition }) => file.pointAt(definition.name.start).character + 1 === column);
}
