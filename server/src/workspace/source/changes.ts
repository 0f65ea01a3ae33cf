import { differsFrom } from '../../source/changed';
import type { Changed, Place } from '../../source/place';
import type { SourceFile } from '../../source/source-file';
import type { SourceFiles } from './files';

/** What is known about the code that a result measured. Keep one object for each load of results. */
export interface MeasuredCode {
  /** A file's text at the measured commit, by absolute path. It is asked once for each file. */
  readonly textAtCommit?: ((path: string) => Promise<string | undefined>) | undefined;
  /** When the run began, in milliseconds since 1970. Give it only for a run made in this working tree. */
  readonly measuredAt?: number | undefined;
  /** When the results were written. A file that was saved later may already differ from what was measured. */
  readonly writtenAt?: number | undefined;
}

interface Earlier {
  readonly file: SourceFile;
  /** Otherwise it is only the first text seen after the results were loaded. */
  readonly wasMeasured: boolean;
}

/** A checkout writes results and source in no particular order. */
const SAME_MOMENT_MS = 250;

/** Remembers the best evidence of each file's measured text, which the next save would destroy. */
export class SourceChanges {
  private readonly earlier = new WeakMap<MeasuredCode, Map<string, Promise<Earlier | undefined>>>();

  constructor(private readonly files: SourceFiles) {}

  async changed(place: Place, measured: MeasuredCode): Promise<Changed> {
    const file = this.files.get(place.path);
    const definition = (await file?.definitions())?.find(({ name }) => name.start === place.name.start.offset);
    if (!file || !definition) return 'unknown';

    const byPath = this.earlier.get(measured) ?? new Map<string, Promise<Earlier | undefined>>();
    const pending = byPath.get(file.path) ?? this.evidence(file, measured);
    this.earlier.set(measured, byPath.set(file.path, pending));
    const earlier = await pending;
    if (!earlier) return 'unknown';
    const changed = await differsFrom(earlier.file, file, definition);
    return changed === 'no' && !earlier.wasMeasured ? 'unknown' : changed;
  }

  private async evidence(
    file: SourceFile,
    { textAtCommit, measuredAt, writtenAt = Number.POSITIVE_INFINITY }: MeasuredCode,
  ): Promise<Earlier | undefined> {
    const saved = this.files.saved(file.path);
    // A local run measures uncommitted edits too, so a file untouched since then outranks the commit.
    const untouched = saved && measuredAt !== undefined && saved.modified <= measuredAt;
    const measuredText = untouched ? saved.text : await textAtCommit?.(file.path);
    // Undoing an edit that we never saw would look like making one.
    if (measuredText === undefined && saved && saved.modified > writtenAt + SAME_MOMENT_MS) return undefined;
    return { file: file.withText(measuredText ?? saved?.text ?? file.text), wasMeasured: measuredText !== undefined };
  }
}
