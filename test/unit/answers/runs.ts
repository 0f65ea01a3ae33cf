import type { Comparison } from '../../../server/src/results/comparison';
import type { Entry } from '../../../server/src/results/model';
import { pairRuns } from '../../../server/src/results/pair';
import { runOf } from '../../support/judging';

/** By section id and key: one metric's value in the baseline and in head. */
export type Figures = Record<string, Record<string, readonly [base: number, head: number]>>;

export interface Measured {
  readonly tool?: string;
  readonly metric?: string;
  readonly mode?: string;
  readonly entry?: Partial<Entry>;
}

export function comparisonOf(
  figures: Figures,
  { tool = 'hotpath', metric = 'avg', mode, entry }: Measured = {},
): Comparison {
  const tables = (side: 0 | 1) =>
    Object.entries(figures).map(([section, rows]) => ({
      section,
      mode,
      entries: Object.entries(rows).map(([key, values]) => ({
        key,
        count: 10,
        metrics: { [metric]: values[side] },
        ...entry,
      })),
    }));
  return pairRuns(runOf(tool, tables(1)), [runOf(tool, tables(0))]);
}
