import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Candidate, candidateFor, type ResultPath } from '../../workspace/candidates';
import { isInside } from '../../workspace/paths';

/** A Criterion baseline is a folder in every case of the tree, so choosing any one of them means that baseline. */
export function baseMeant(head: string, base: string): ResultPath {
  const isBaseline = base !== head && isInside(head, base) && existsSync(join(base, 'benchmark.json'));
  return isBaseline ? { path: head, criterionBaseline: basename(base) } : { path: base };
}

/** The candidate for files that the user chose, as they are now. */
export async function restamped(
  root: string,
  { head, bases, benchmark }: Pick<Candidate, 'head' | 'bases' | 'benchmark'>,
): Promise<Candidate> {
  const candidate = await candidateFor(
    root,
    head.path,
    bases.map(({ path }) => path),
  );
  return { ...candidate, bases, benchmark: benchmark ?? candidate.benchmark };
}
