import { join } from 'node:path';
import type { ResultPath } from './benchmarks-file';
import { namesIn } from './disk';
import { labelOf } from './paths';

/** The files of one result, as their names tell. */
export interface Sides {
  /** Where the folder or `benchmarks.toml` names it. Otherwise the result may. */
  readonly benchmark?: string;
  /** A run, or a whole comparison. */
  readonly head: ResultPath;
  readonly bases: readonly ResultPath[];
  /** It was named as a result, so content that is none is an error and is not passed over. */
  readonly expected: boolean;
  /** Its name or place says that it is not head, so it counts only if it is a whole comparison. */
  readonly comparisonOnly?: boolean;
}

const ROLE = /(?<=^|[-_.])(?:base-after|baseline|base|head|current)$/;

/** Each JSON file of a folder, with the baselines that its name pairs it with. In a benchmark's folder, a side may be a folder. */
export function sidesIn(folder: string, benchmark?: string): Sides[] {
  const names = namesIn(folder).filter(
    (name) => !name.startsWith('.') && (name.endsWith('.json') || benchmark !== undefined),
  );
  const stemOf = (name: string) => name.replace(/\.json$/, '');
  const byStem = new Map(names.toReversed().map((name) => [stemOf(name), join(folder, name)]));
  const heads = names.flatMap((name): Sides[] => {
    const stem = stemOf(name);
    const role = ROLE.exec(stem)?.[0];
    const head = { path: join(folder, name) };
    if (role !== 'head' && role !== 'current') {
      const comparisonOnly = role !== undefined || benchmark !== undefined;
      return name.endsWith('.json') && stem !== role
        ? [{ benchmark, head, bases: [], expected: false, comparisonOnly }]
        : [];
    }
    const sibling = (other: string) => byStem.get(stem.replace(ROLE, other));
    const after = sibling('base-after');
    // A second baseline without the first means that the first is missing, which loading reports.
    const first = sibling('base') ?? sibling('baseline') ?? (after && join(folder, stem.replace(ROLE, 'base')));
    const bases = [first, after].flatMap((path) => (path ? [{ path }] : []));
    return [{ benchmark, head, bases, expected: stem === 'head' }];
  });
  const taken = new Set(heads.flatMap(({ bases }) => bases.map(({ path }) => path)));
  return heads.filter(({ head }) => !taken.has(head.path));
}

export function isSameSide(one: ResultPath, other: ResultPath): boolean {
  return one.path === other.path && one.criterionBaseline === other.criterionBaseline;
}

/** Such as `target/criterion (main)`. */
export function sideLabel(folder: string, { path, criterionBaseline }: ResultPath): string {
  return `${labelOf(folder, path)}${criterionBaseline ? ` (${criterionBaseline})` : ''}`;
}
