import { createHash } from 'node:crypto';
import { appendFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod/mini';
import type { BisectRound } from '../../history/culprit';
import { measuredTables } from '../../history/measurement';
import { FORMAT_VERSION } from '../../results/stored/version';
import { localFolder, orNothing, readText } from '../disk';

const line = z.object({
  reference: z.string(),
  commit: z.string(),
  round: z.union([
    z.object({ reference: measuredTables, commit: measuredTables }),
    z.object({ failed: z.string(), reason: z.string() }),
  ]),
});
type Line = { reference: string; commit: string; round: BisectRound };

/** The rounds of a bisection that has not ended, a line each. Replaying them brings the search back to where it was. */
export class BisectJournal {
  readonly #path: string;
  readonly #unused: Line[];

  /** `search` is all that the figures depend on. A journal of any other search is discarded. */
  constructor(root: string, benchmark: string, search: object) {
    this.#path = join(localFolder(root), '.bisect', `${benchmark}.jsonl`);
    const heading = JSON.stringify({
      version: FORMAT_VERSION,
      search: createHash('sha256').update(JSON.stringify(search)).digest('hex'),
    });
    const [first, ...texts] = (readText(this.#path) ?? '').split('\n');
    // A kill may have cut the last line short.
    this.#unused =
      first === heading ? texts.flatMap((text) => orNothing(() => line.parse(JSON.parse(text))) ?? []) : [];
    mkdirSync(dirname(this.#path), { recursive: true });
    if (first === heading) appendFileSync(this.#path, '\n');
    else writeFileSync(this.#path, `${heading}\n`);
  }

  get roundsLeft(): number {
    return this.#unused.length;
  }

  /** The next round of these two commits that an earlier process measured. */
  replay(reference: string, commit: string): BisectRound | undefined {
    const index = this.#unused.findIndex((each) => each.reference === reference && each.commit === commit);
    return index < 0 ? undefined : this.#unused.splice(index, 1)[0]?.round;
  }

  add(entry: Line): void {
    appendFileSync(this.#path, `${JSON.stringify(entry)}\n`);
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }
}
