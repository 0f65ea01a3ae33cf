import { hasCode, type Notice, ofSeverity, problem, warning } from '../../common/notice';
import { findMetric, findSection, resourceOf, type SectionSpec } from '../../policy/catalogue';
import { type Override, rulesFor, type SectionRules } from '../../policy/model';
import { matches } from '../../policy/pattern';
import type {
  Comparison,
  Pair,
  PairedSection,
  Recorded,
  RecordedCheck,
  RecordedSection,
} from '../../results/comparison';
import { checksOf, type Finding, isSameCheck, rowOf } from '../findings';
import type { BudgetCheck, Decided, JudgedRow, JudgedSection, Judgement } from '../model';
import { emptyCounts } from '../section';
import { warningsOn } from '../warnings';
import { recordedPolicy } from './limits';

const NO_BASELINE = warning(
  'no-baseline',
  'hotpath Cloud had no baseline, so nothing was compared. Upload a report of the target branch.',
);

/** A saved comparison's own verdict as a judgement, for when no policy applies. Nothing is decided here. */
export function repeatRecorded(comparison: Comparison, saved: Recorded): Decided {
  const sections = saved.sections.flatMap((section) => {
    const spec = findSection(section.id);
    const paired = comparison.sections.find(({ id }) => id === section.id);
    return spec && paired ? [repeatSection(recordedRules(spec, section, saved), section, paired)] : [];
  });
  const { verdict, unreadable } = saved;
  const unread = unreadable ? [unreadableNotice(unreadable)] : [];
  const isNew = ({ message }: Notice) => !saved.notices.some((recorded) => recorded.message === message);
  const said = [...saved.notices, ...[...unread, ...comparison.notices].filter(isNew)];
  // hotpath records no warnings, so they are found in what it lists.
  const found = saved.exact ? [] : warningsOn(comparison, { sections, anyBudgetChecked: saved.budgetRules > 0, said });
  const notices = [...said, ...[...found, ...missingBaseline(saved)].filter(isNew)];
  const problems = ofSeverity(notices, 'problem');
  return {
    comparison,
    sections,
    problems,
    verdict: { ...verdict, invalid: problems.length },
    status: saved.status,
    budgets: {
      rules: saved.budgetRules,
      checks: saved.budgets.map(repeatCheck),
      unchecked: [],
      notes: saved.budgetNotes,
    },
    skipped: saved.skipped,
    incomplete: [...new Set([...saved.incomplete, ...unread.map(({ message }) => message)])],
    warnings: ofSeverity(notices, 'warning'),
    notes: ofSeverity(notices, 'note'),
    check: 'none',
    blocking: 0,
    comments: false,
  };
}

/** A policy that is known to have only budgets needs no baseline. */
function missingBaseline(saved: Recorded): Notice[] {
  const compares = recordedPolicy(saved)?.sections.some(({ judged }) => judged.value) ?? true;
  const isTold = saved.exact || hasCode(saved.notices, 'no-baseline');
  return saved.status === 'no_baseline' && compares && !isTold ? [NO_BASELINE] : [];
}

/** Without the baseline, budgets can still be checked. */
export function unreadableNotice({ side, error }: NonNullable<Recorded['unreadable']>): Notice {
  const message = `hotpath could not read the ${side} report: ${error}.`;
  return side === 'base'
    ? warning('no-baseline', `${message} Measure the baseline again.`)
    : problem('unreadable-head', message, { subject: 'head' });
}

function repeatSection(rules: SectionRules, section: RecordedSection, paired: PairedSection): JudgedSection {
  const rows = paired.pairs.flatMap((pair) => repeatRow(rulesFor(rules, pair.key), pair) ?? []);
  const counts = emptyCounts();
  for (const row of rows) counts[row.outcome]++;
  const { metrics, omittedFromBase, omittedFromHead } = section;
  return {
    rules,
    paired,
    metrics,
    rows,
    counts: section.counts ?? counts,
    omittedFromBase,
    omittedFromHead,
  };
}

function repeatRow(rules: SectionRules, pair: Pair): JudgedRow | undefined {
  if (!pair.recorded) return undefined;
  const { outcome, changes, crossed } = pair.recorded;
  const size = (metric: string) => Math.abs(changes[metric] ?? 0);
  const moved = rules.metrics.value.filter((metric) => changes[metric] !== undefined).sort((a, b) => size(b) - size(a));
  const worse = (metric: string) => crossed[metric] === (findMetric(rules.spec, metric)?.worse ?? 'up');
  const metric =
    (outcome === 'regression' ? moved.find(worse) : undefined) ?? moved.find((name) => crossed[name]) ?? moved[0];
  return { pair, rules, outcome, metric, change: metric === undefined ? undefined : changes[metric] };
}

/** A saved comparison states three settings. The rest are set so that they claim nothing. */
function recordedRules(spec: SectionSpec, section: RecordedSection, saved: Recorded): SectionRules {
  const { overrides } = recordedPolicy(saved)?.sections.find((rules) => rules.spec === spec) ?? {};
  return {
    spec,
    resource: {
      spec: resourceOf(spec),
      ignore: [],
      minPercentTotal: { value: 0 },
      names: [],
      higherIsBetter: [],
      lowerIsBetter: [],
    },
    recorded: true,
    judged: { value: section.judged },
    failCheck: { value: false },
    minPercentChange: { value: section.minPercentChange },
    metrics: { value: section.metrics },
    minCalls: { value: 0 },
    ignore: [],
    confidence: { value: 'none' },
    regressAgainst: { value: 'every' },
    overrides: overrides?.map((override) => ({ ...override, settings: statedOf(override.settings) })),
  };
}

/** The same three of an override, without their places in a text that is not on disk. */
function statedOf({ judged, minPercentChange, metrics }: Override['settings']): Override['settings'] {
  const stated = Object.entries({ judged, minPercentChange, metrics });
  return Object.fromEntries(stated.flatMap(([name, setting]) => (setting ? [[name, { value: setting.value }]] : [])));
}

function repeatCheck({ rule, key, location, origin, section, rounding: _, ...check }: RecordedCheck): BudgetCheck {
  return {
    ...check,
    ruleIndex: rule,
    entity: key === undefined ? undefined : { key, location, origin },
    section: section === undefined ? undefined : findSection(section),
  };
}

/**
 * A rule or section that could not be applied is no answer. Nor is one that the policy does not mention, unless the
 * policy that judged in CI is known, which makes its absence a choice.
 */
export function isUnanswered(preview: Judgement, then: Finding): boolean {
  const { policy, comparison } = preview;
  const wasRemoved = comparison.recorded?.policy !== undefined;
  if (then.kind === 'budget') {
    const { resource, entity, pattern } = then.check;
    const mentioned = policy?.budgets.some(
      (rule) => rule.resource.spec.name === resource && rule.match.value === pattern,
    );
    const checked = checksOf(preview, resource, entity?.key).some((now) => isSameCheck(now, then.check));
    return mentioned ? !checked && preview.problems.some(({ subject }) => subject === pattern) : !wasRemoved;
  }
  const { paired, rules } = then.section;
  const section = policy?.sections.find(({ spec }) => spec.id === paired.id);
  if (!section) {
    const ignore = policy?.resources.find(({ spec }) => spec.name === rules.spec.resource)?.ignore ?? [];
    return !wasRemoved && !ignore.some(({ value }) => matches(value, then.row.pair.key));
  }
  if (!section.judged.value) return false;
  const now = rowOf(preview, paired, then.row.pair);
  return now ? now.row.outcome === 'inconclusive' : !preview.sections.some((each) => each.paired === paired);
}
