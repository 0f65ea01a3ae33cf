import { counted, shown } from '../common/wording';
import { cellOf } from '../judge/cells';
import { obstacleTo } from '../judge/compared-sections';
import { changeOf, reaches } from '../judge/crossing';
import type { Doubt, JudgedRow, JudgedSection, Judgement } from '../judge/model';
import { describeEstimate } from '../judge/rounds-evidence';
import { dialectOf, findSection } from '../policy/catalogue';
import type { SectionRules, Setting, Span } from '../policy/model';
import { formatChange } from '../policy/units';
import type { PairedSection } from '../results/comparison';
import type { Entry } from '../results/model';

interface RowExplanation {
  /** Why the row got its outcome, in whole sentences. */
  readonly text: string;
  /** The deciding value in the policy. Absent when a built-in or recorded value decided, or none did. */
  readonly span?: Span;
  /** That setting as a phrase: `min_percent_change = 20`, or `the built-in min_percent_change of 20`. */
  readonly setting?: string;
}

const DOUBTS: Readonly<Record<Doubt, string>> = {
  open: 'the rounds do not rule out noise',
  rounding: 'the values are rounded, and rounding alone could explain that',
  bounds: 'the confidence bounds do not confirm that',
  'no-bounds': 'there are no confidence bounds to confirm that',
  truncated: 'The list of threads is truncated, so these sums may be partial.',
  baselines: 'only against some of the baselines',
  unlisted: 'The comparison does not list every value that this policy judges; one made with `--full` is needed.',
  unreadable: 'One of its judged values cannot be read.',
  invalid: 'Its measurements cannot be trusted or compared; see the problems.',
};

/** Says why an entry was or was not flagged, and what decided that. */
export function explainRow(section: JudgedSection, row: JudgedRow): RowExplanation {
  const { rules } = row;
  const reason = withOverrideNamed(rules.recorded ? recordedReason(row) : reasonFor(section, row), rules);
  const subject = section.rules.judged.value ? 'It' : rules.spec.id;
  return rules.judged.value
    ? reason
    : { ...reason, text: `${reason.text} ${subject} is not judged, so it does not affect the verdict.` };
}

function withOverrideNamed(reason: RowExplanation, { override }: SectionRules): RowExplanation {
  const written = Object.keys(override?.settings ?? {}).length > 0 && override?.match.span;
  return written
    ? { ...reason, text: `${reason.text} The override for ${shown(override.match.value)} applies to it.` }
    : reason;
}

function reasonFor(section: JudgedSection, row: JudgedRow): RowExplanation {
  const { rules } = row;
  const most = (figure: (entry: Entry) => number | undefined) =>
    Math.max(...[row.pair.head, ...row.pair.bases].map((entry) => (entry && figure(entry)) ?? 0));
  switch (row.outcome) {
    case 'ignored':
      return {
        text: `It matches the ignore pattern \`${row.ignoredBy?.value}\`.`,
        span: row.ignoredBy?.span,
        setting: 'ignore',
      };
    case 'below_floor':
      return by(
        'min_percent_total',
        rules.resource.minPercentTotal,
        (floor) => `Its share is at most ${most(({ share }) => share)}%, below ${floor}.`,
      );
    case 'too_few_calls':
      return by(
        'min_calls',
        rules.minCalls,
        (least) => `Its count is at most ${most(({ count }) => count)}, below ${least}.`,
      );
    case 'added':
      return { text: 'It is only in head, so there is nothing to compare it with.' };
    case 'removed':
      return { text: 'It is only in the baseline.' };
    default:
      return movementReason(section, row);
  }
}

function movementReason({ paired }: JudgedSection, row: JudgedRow): RowExplanation {
  const { rules, doubt, change, outcome } = row;
  if (doubt === 'unlisted' || doubt === 'truncated' || doubt === 'unreadable' || doubt === 'invalid')
    return { text: DOUBTS[doubt] };
  if (change === undefined) return { text: 'None of its judged metrics has a value on both sides.' };
  const moved = movedText(paired, row, change);
  const crossed = reaches(Math.abs(change), rules.minPercentChange.value);
  if (outcome === 'unchanged' && crossed && rules.minChange) {
    return {
      text: `${moved}, but by no more than \`min_change\` allows.`,
      span: rules.minChange.span,
      setting: 'min_change',
    };
  }
  return by('min_percent_change', rules.minPercentChange, (threshold) => {
    if (doubt === 'open' && !crossed) return `${moved}, so the rounds do not rule out ${threshold}.`;
    if (doubt === 'baselines') return `${moved}, so it reaches ${threshold} ${DOUBTS.baselines}.`;
    if (doubt) return `${moved}, which reaches ${threshold}, but ${DOUBTS[doubt]}.`;
    if (outcome === 'unchanged')
      return change === 0
        ? 'None of its judged metrics changed.'
        : `${moved}, which is its largest change and less than ${threshold}.`;
    if (!crossed && row.pair.bases.length > 1)
      return `${moved}. Against another baseline it reaches ${threshold}, and in this section one baseline is enough.`;
    return `${moved}, which reaches ${threshold} in the ${outcome === 'regression' ? 'worse' : 'better'} direction.`;
  });
}

function movedText(paired: PairedSection, row: JudgedRow, change: number): string {
  const { metric, rounds, byRanks } = row;
  const what = byRanks || rounds?.figure === 'median' ? `the median sample behind \`${metric}\`` : `\`${metric}\``;
  if (rounds) return `Over ${counted(rounds.head.length, 'round')}, ${what} changed by ${describeEstimate(rounds)}`;
  if (byRanks)
    return `Outliers make the mean uncertain, but most samples changed in the same direction, and ${what} changed by ${formatChange(change)}`;
  return `${what} changed by ${changesText(paired, row) ?? formatChange(change)}`;
}

/** With several baselines, the change against each. A row shows only the first, which may not be the one that decided. */
function changesText(paired: PairedSection, { pair, metric, outcome }: JudgedRow): string | undefined {
  const cell = metric === undefined || outcome === 'unchanged' ? undefined : cellOf(paired, pair, metric);
  const head = cell?.head;
  if (!cell || head === undefined || cell.bases.length < 2) return undefined;
  const changes = cell.bases.flatMap((base, side) =>
    base === undefined ? [] : `${formatChange(changeOf(base, head))} against baseline ${side + 1}`,
  );
  return changes.join(' and ');
}

function recordedReason({ rules, outcome, change, metric }: JudgedRow): RowExplanation {
  const moved = change === undefined ? '' : ` \`${metric}\` changed by ${formatChange(change)}.`;
  const setting = `the recorded threshold of ${rules.minPercentChange.value}%`;
  return { text: `The comparison recorded it as ${outcome.replaceAll('_', ' ')}, with ${setting}.${moved}`, setting };
}

function by(key: string, { value, span }: Setting<number>, sentence: (setting: string) => string): RowExplanation {
  const setting = span ? `\`${key} = ${value}\`` : `the built-in \`${key}\` of ${value}`;
  return { text: sentence(setting), span, setting: setting.replaceAll('`', '') };
}

const NOT_RECORDED = 'the recorded comparison does not hold this section';

/** Why a section is not among those that were compared, as the end of a sentence. */
export function whyNotCompared({ comparison, policy, status }: Judgement, id: string): string {
  const paired = comparison.sections.find((section) => section.id === id);
  if (findSection(id)?.shownOnly) return 'hotpath only shows this section, and no policy can judge it';
  if (status === 'unreadable') return 'a report could not be read';
  if (status === 'no_baseline' && (paired || comparison.recorded)) return 'there is no baseline';
  if (!policy) return `no valid ${dialectOf(comparison.head.tool)} applies`;
  const spec = findSection(id);
  if (!spec || !policy.sections.some((rules) => rules.spec === spec)) return `the ${policy.dialect} has no \`[${id}]\``;
  if (!paired && comparison.recorded) return NOT_RECORDED;
  return obstacleTo(spec, comparison) ?? NOT_RECORDED;
}
