import { counted, sentences, shown } from '../common/wording';
import { judge } from '../judge/judge';
import type { JudgedRow } from '../judge/model';
import { LIMITS } from '../policy/catalogue';
import { setOwnThreshold, setThreshold, type TextChange } from '../policy/edits';
import { type Policy, rulesFor, type SectionRules } from '../policy/model';
import type { Comparison, Pair, PairedSection } from '../results/comparison';
import type { Answer, AnswerId, Situation } from './model';
import { describeReach, type Reached, STAR_IN_NAME } from './reach';

/** A place in the policy where an entry's threshold can be raised. */
interface Target {
  readonly id: AnswerId;
  readonly title: string;
  readonly caveat?: string | false;
  /** The section's rules as the edit would leave them. */
  readonly rulesAt: (threshold: number) => SectionRules;
  readonly edits: (threshold: number) => TextChange[];
}

/** The smallest whole threshold at which the row no longer crosses. The judge is asked, so no rule is repeated here. */
export function thresholdAnswers(
  situation: Situation,
  comparison: Comparison,
  paired: PairedSection,
  row: JudgedRow,
): Answer[] {
  const { policy } = situation;
  const section = policy.sections.find(({ spec }) => spec.id === paired.id);
  if (!section) return [];
  const rules = rulesFor(section, row.pair.key);
  const targets = targetsFor(situation, section, row.pair.key);
  const outcomeAt = (value: number) =>
    rejudge(policy, { ...rules, minPercentChange: { value } }, comparison, paired, [row.pair])[0]?.outcome;
  const settles = (threshold: number) => ['unchanged', 'improvement'].includes(outcomeAt(threshold) ?? '');
  const current = rules.minPercentChange.value;
  if (settles(current)) return [];
  if (!settles(LIMITS.percentChange)) {
    if (outcomeAt(LIMITS.percentChange) !== 'regression') return [];
    const disabled = `The change is larger than the highest possible threshold, ${LIMITS.percentChange}%.`;
    return targets.map(({ id, title }) => ({ id, title, takesReason: false, disabled }));
  }
  let [crosses, enough] = [Math.floor(current), LIMITS.percentChange];
  while (enough - crosses > 1) {
    const middle = Math.floor((crosses + enough) / 2);
    if (settles(middle)) enough = middle;
    else crosses = middle;
  }
  return targets.map(({ id, title, caveat, rulesAt, edits }) => {
    const hidden = regressionsLost(situation, rulesAt(enough)).filter((other) => other.row.pair !== row.pair);
    const warning = hidden.length > 0 ? ` (hides ${counted(hidden.length, 'more regression')})` : '';
    return {
      id,
      title: `${title}${id === 'raise-own-threshold' ? ',' : ''} from ${current}% to ${enough}%${warning}`,
      detail: sentences(
        hidden.length > 0 && `It also hides ${describeReach(hidden)}.`,
        enough > 100 && 'A threshold above 100% never flags a drop, or growth from zero.',
        caveat,
      ),
      takesReason: false,
      edits: () => edits(enough),
    };
  });
}

/** In a gate, an override for the entry alone. Then wherever its threshold is set today, if others share that. */
function targetsFor({ file, policy }: Situation, section: SectionRules, key: string): Target[] {
  const rules = rulesFor(section, key);
  const { overrides = [] } = section;
  const own: Target = {
    id: 'raise-own-threshold',
    title: `Raise the threshold for this ${section.resource.spec.noun} only`,
    caveat: key.includes('*') && STAR_IN_NAME,
    rulesAt(value) {
      const settings = { ...rules.override?.settings, minPercentChange: { value } };
      return { ...section, overrides: [{ index: 0, match: { value: key }, settings }, ...overrides] };
    },
    edits: (threshold) => setOwnThreshold(file, rules, key, threshold),
  };
  const setter = rules.override?.settings.minPercentChange && rules.override;
  if (setter?.match.value === key) return [own];
  const shared: Target = {
    id: 'raise-threshold',
    title: `Raise the threshold of ${setter ? `the override ${shown(setter.match.value)}` : section.spec.id}`,
    rulesAt(value) {
      if (!setter) return { ...section, minPercentChange: { value } };
      const raised = { ...setter, settings: { ...setter.settings, minPercentChange: { value } } };
      return { ...section, overrides: overrides.with(setter.index, raised) };
    },
    edits: (threshold) => setThreshold(file, section, threshold, setter),
  };
  return policy.dialect === 'gate' ? [own, shared] : [shared];
}

function regressionsLost({ policy, judgements }: Situation, rules: SectionRules): Reached[] {
  return judgements.flatMap(({ name: benchmark, judgement }) => {
    const section = judgement.sections.find(({ paired }) => paired.id === rules.spec.id);
    const pairs = section?.rows.filter(({ outcome }) => outcome === 'regression').map(({ pair }) => pair) ?? [];
    if (!section || pairs.length === 0) return [];
    return rejudge(policy, rules, judgement.comparison, section.paired, pairs)
      .filter(({ outcome }) => outcome !== 'regression')
      .map((row) => ({ benchmark, section: rules.spec, row, isFinding: true }));
  });
}

/** Judges only the given pairs, so that the cost does not grow with the results. */
function rejudge(
  policy: Policy,
  rules: SectionRules,
  comparison: Comparison,
  paired: PairedSection,
  pairs: readonly Pair[],
): readonly JudgedRow[] {
  const narrowed = { ...comparison, sections: [{ ...paired, pairs }] };
  return judge(narrowed, { ...policy, sections: [rules], budgets: [] }).sections[0]?.rows ?? [];
}
