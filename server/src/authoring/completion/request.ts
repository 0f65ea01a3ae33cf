import type { FileKind } from '../../policy/file-kind';
import type { Comparison } from '../../results/comparison';
import type { Sketch } from '../syntax/tree';

export interface Request {
  readonly file: Sketch;
  readonly offset: number;
  readonly kind: FileKind;
  readonly results: readonly Comparison[];
  /** The cursor is in a budget with `relative_to`, whose limits are percentages. */
  readonly relative: boolean;
}
