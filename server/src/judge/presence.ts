import { someOf } from '../common/wording';
import { findSection } from '../policy/catalogue';
import type { Comparison, Pair } from '../results/comparison';
import type { Remarks } from './remarks';

/** Applies `on_missing` and `on_added` to entries of one section that some side lacks. */
export function reviewPresence(id: string, resource: string, pairs: readonly Pair[], remarks: Remarks): void {
  const { onAdded, onMissing } = remarks.policy;
  const patchy: string[] = [];
  for (const pair of pairs) {
    if (pair.head && pair.bases.every(Boolean)) continue;
    const inBase = pair.bases.some(Boolean);
    if ((inBase ? onMissing : onAdded).value === 'list') {
      if (pair.head && inBase) patchy.push(pair.key);
    } else if (!remarks.isAtFault(resource, pair.key)) {
      remarks.fail({ key: pair.key, resource, message: `${id}: \`${pair.key}\` ${absence(pair)}` });
    }
  }
  if (patchy.length > 0) remarks.notes.add(`${id}: only the baselines that have it were used for ${someOf(patchy)}.`);
}

/** A resource that a gate holds to budgets alone still must not lose or gain entries unnoticed. */
export function reviewBudgetedPresence({ sections, baselines }: Comparison, remarks: Remarks): void {
  const { policy } = remarks;
  if (policy.dialect !== 'gate' || baselines.length === 0) return;
  for (const paired of sections) {
    const resource = findSection(paired.id)?.resource ?? '';
    const budgeted = policy.budgets.some((rule) => rule.resource.spec.name === resource);
    const compared = policy.sections.some(({ spec, judged }) => spec.resource === resource && judged.value);
    if (budgeted && !compared && paired.head && paired.bases.every(Boolean))
      reviewPresence(paired.id, resource, paired.pairs, remarks);
  }
}

function absence({ head, bases }: Pair): string {
  if (!bases.some(Boolean)) return 'is new in head, and `on_added` is `"fail"`.';
  const where = head ? 'missing from one of the baselines' : 'in the baseline but not in head';
  return `is ${where}. If that is meant, ignore it or set \`on_missing = "list"\`.`;
}
