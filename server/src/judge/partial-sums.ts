// Threads are summed by name. When a report lists only its top threads, a sum may lack some of its parts.
import { resourceOf, type SectionSpec } from '../policy/catalogue';
import type { SectionRules } from '../policy/model';
import { COMPARED, type PairedSection } from '../results/comparison';
import type { Table } from '../results/model';
import { isTruncated } from '../results/pair';
import { changeOf, reaches } from './crossing';
import type { JudgedRow } from './model';

/** The most that the rows which were cut can add to one of the table's values. */
export function mostOmitted(section: SectionSpec, table: Table | undefined): number {
  return resourceOf(section).byName && isTruncated(table) ? (table?.mostOmitted ?? Number.MAX_SAFE_INTEGER) : 0;
}

/** Whether the rows that were cut could change the outcome. A verdict that hotpath recorded stands. */
export function restsOnPartialSums(rules: SectionRules, paired: PairedSection, row: JudgedRow): boolean {
  if (!rules.resource.spec.byName) return false;
  const { pair, outcome } = row;
  const head = pair.head?.metrics.total;
  if (pair.recorded?.outcome === outcome || head === undefined) return false;
  if (!COMPARED.includes(outcome)) return false;
  const threshold = rules.minPercentChange.value;
  const headAtMost = head + mostOmitted(rules.spec, paired.head);
  return pair.bases.some((entry, side) => {
    const base = entry?.metrics.total;
    if (base === undefined) return false;
    const baseAtMost = base + mostOmitted(rules.spec, paired.bases[side]);
    const [least, most] = [changeOf(baseAtMost, head), changeOf(base, headAtMost)];
    if (reaches(least, threshold) !== reaches(most, threshold)) return true;
    return outcome === 'improvement' && reaches(-least, threshold) !== reaches(-most, threshold);
  });
}
