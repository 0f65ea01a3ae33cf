import { counted, sentences } from '../common/wording';
import { judge } from '../judge/judge';
import type { JudgedRow } from '../judge/model';
import { LIMITS } from '../policy/catalogue';
import { setKey } from '../policy/edits';
import type { Policy, SectionRules } from '../policy/model';
import type { Comparison, Pair, PairedSection } from '../results/comparison';
import type { Answer, Situation } from './model';
import { describeReach, type Reached } from './reach';

/** The smallest whole threshold at which the row no longer crosses. The judge is asked, so no rule is repeated here. */
export function thresholdAnswers(
  situation: Situation,
  comparison: Comparison,
  paired: PairedSection,
  row: JudgedRow,
): Answer[] {
  const { file, policy } = situation;
  const rules = policy.sections.find(({ spec }) => spec.id === paired.id);
  if (!rules) return [];
  const outcomeAt = (threshold: number) =>
    rejudge(policy, rules, threshold, comparison, paired, [row.pair])[0]?.outcome;
  const settles = (threshold: number) => ['unchanged', 'improvement'].includes(outcomeAt(threshold) ?? '');
  const current = rules.minPercentChange.value;
  const answer = { id: 'raise-threshold', takesReason: false } as const;
  if (settles(current)) return [];
  if (!settles(LIMITS.percentChange)) {
    if (outcomeAt(LIMITS.percentChange) !== 'regression') return [];
    const disabled = `The change crosses even the highest threshold, ${LIMITS.percentChange}%.`;
    return [{ ...answer, title: `Raise the threshold of ${paired.id}`, disabled }];
  }
  let [crosses, enough] = [Math.floor(current), LIMITS.percentChange];
  while (enough - crosses > 1) {
    const middle = Math.floor((crosses + enough) / 2);
    if (settles(middle)) enough = middle;
    else crosses = middle;
  }
  const hidden = regressionsLost(situation, rules, enough).filter((other) => other.row.pair !== row.pair);
  const warning = hidden.length > 0 ? ` (hides ${counted(hidden.length, 'more regression')})` : '';
  return [
    {
      ...answer,
      title: `Raise the threshold of ${paired.id} from ${current}% to ${enough}%${warning}`,
      detail: sentences(
        hidden.length > 0 && `It also hides ${describeReach(hidden)}.`,
        enough > 100 && 'No drop and no growth from zero can cross a threshold above 100%.',
      ),
      edits: () => setKey(file, [rules.spec.resource, rules.spec.family, 'min_percent_change'], enough),
    },
  ];
}

function regressionsLost({ policy, judgements }: Situation, rules: SectionRules, threshold: number): Reached[] {
  return judgements.flatMap(({ name: benchmark, judgement }) => {
    const section = judgement.sections.find(({ paired }) => paired.id === rules.spec.id);
    const pairs = section?.rows.filter(({ outcome }) => outcome === 'regression').map(({ pair }) => pair) ?? [];
    if (!section || pairs.length === 0) return [];
    return rejudge(policy, rules, threshold, judgement.comparison, section.paired, pairs)
      .filter(({ outcome }) => outcome !== 'regression')
      .map((row) => ({ benchmark, section: rules.spec, row, isFinding: true }));
  });
}

/** Judges only the given pairs, so that the cost does not grow with the results. */
function rejudge(
  policy: Policy,
  rules: SectionRules,
  threshold: number,
  comparison: Comparison,
  paired: PairedSection,
  pairs: readonly Pair[],
): readonly JudgedRow[] {
  const sections = [{ ...rules, minPercentChange: { ...rules.minPercentChange, value: threshold } }];
  const narrowed = { ...comparison, sections: [{ ...paired, pairs }] };
  return judge(narrowed, { ...policy, sections, budgets: [] }).sections[0]?.rows ?? [];
}
