import { type Notice, note, ofSeverity, problem } from '../../common/notice';
import { findWarning } from '../../common/warnings';
import { counted } from '../../common/wording';
import { findSection } from '../../policy/catalogue';
import { ignoresOf, type Policy, rulesFor, type SectionRules, variantsOf } from '../../policy/model';
import { parsePolicy } from '../../policy/parse';
import { matches } from '../../policy/pattern';
import type { Comparison, Recorded, RecordedSection } from '../../results/comparison';
import type { NoticeLog } from '../notice-log';

export const FULL_NEEDED = 'A comparison made with `--full` is needed.';

/** The saved comparison, when it holds less than the runs did and so limits what can be judged again. */
export function limitedSaved({ recorded }: Comparison): Recorded | undefined {
  return recorded && !(recorded.exact && recorded.rows === 'all') ? recorded : undefined;
}

/** Carries over what the saved comparison reported, since the evidence for it is not there to be judged again. */
export function reviewSaved(comparison: Comparison, saved: Recorded, log: NoticeLog): void {
  for (const notice of saved.notices) if (notice.severity !== 'warning') log.add(notice);
  for (const sentence of saved.incomplete) log.incomplete.add(sentence);
  for (const sentence of saved.skipped) log.skipped.add(sentence);

  let listed = 0;
  for (const paired of comparison.sections) {
    const section = saved.sections.find(({ id, judged }) => id === paired.id && judged);
    for (const { recorded, head, bases } of section ? paired.pairs : []) {
      const hasFigures = saved.exact || section?.metrics.some((metric) => recorded?.changes[metric] !== undefined);
      if (recorded?.outcome === 'regression' && head && bases.some(Boolean) && hasFigures) listed++;
    }
  }
  if (listed < saved.verdict.regressions) {
    const message = `The comparison counts ${counted(saved.verdict.regressions, 'regression')}, of which ${listed} can be read here. ${FULL_NEEDED}`;
    log.add(problem('full-needed', message, { subject: 'comparison' }));
  }
}

/** These tell of the project's other files and commits, which not even a whole comparison holds. */
const ON_PROJECT = ['stale-results', 'passed-over', 'rules-changed', 'new-policy'];

/** The evidence for a recorded warning may be gone, so it stands, unless it was found again or its entry is now ignored. */
export function keepRecordedWarnings(comparison: Comparison, log: NoticeLog): void {
  const { recorded: saved } = comparison;
  if (!saved) return;
  const lacksEvidence = ({ code, subject = '' }: Notice) =>
    limitedSaved(comparison) !== undefined || (ON_PROJECT.includes(code) && !findSection(subject));
  const found = [...log.of('problem'), ...log.of('warning')];
  for (const notice of ofSeverity(saved.notices, 'warning').filter(lacksEvidence)) {
    const isFound = found.some(
      ({ code, subject, message }) =>
        message === notice.message || (code === notice.code && subject === notice.subject),
    );
    if (!isFound && !isNewlyIgnored(notice, log.policy, recordedPolicy(saved))) log.add(notice);
  }
}

function isNewlyIgnored({ code, subject }: Notice, now: Policy, before: Policy | undefined): boolean {
  if (subject === undefined || !before || !findWarning(code)?.onEntry) return false;
  const ignores = (rules: SectionRules) => ignoresOf(rules).some(({ value }) => matches(value, subject));
  return now.sections.some(
    (rules) => ignores(rules) && before.sections.some((old) => old.spec === rules.spec && !ignores(old)),
  );
}

/** Raises each way in which the policy could flag a row that the saved comparison leaves out. */
export function reviewUnlistedRows(
  rules: SectionRules,
  section: RecordedSection,
  saved: Recorded,
  log: NoticeLog,
): void {
  const { id } = rules.spec;
  const earlier = recordedPolicy(saved);
  const before = earlier?.sections.find(({ spec }) => spec.id === id);
  const gaps =
    saved.rows === 'all'
      ? []
      : [
          ...looserThanRecorded(rules, section, saved),
          ...(before ? looserThan(rules, before) : looserThanCounts(rules, section)),
          ...looserByOverrides(rules, before),
        ];
  if (earlier && saved.rows !== 'all') gaps.push(...stricterKeys(log.policy, earlier));
  if (before && rules.resource.names.some(({ value }) => !before.resource.names.some((name) => name.value === value))) {
    gaps.push('a thread that was not compared');
  }
  for (const gap of gaps) {
    const message = `${id}: the comparison lists too little to tell the effect of ${gap}. ${FULL_NEEDED}`;
    log.raise(rules.judged.value ? 'fail' : 'list', note('full-needed', message, { subject: id }));
  }
  const { ignored = 0, below_floor = 0, too_few_calls = 0 } = section.counts ?? {};
  const setAside = ignored + below_floor + too_few_calls;
  if (!before && saved.rows !== 'all' && rules.judged.value && setAside > 0) {
    const message = `${id}: CI left out ${counted(setAside, 'row')} because of a floor, \`min_calls\` or \`ignore\`, and the comparison lists neither the rows nor those settings. They are counted as recorded; \`--full\` is needed to judge them.`;
    log.add(note('full-needed', message, { subject: id }));
  }
}

function looserThanRecorded(rules: SectionRules, section: RecordedSection, saved: Recorded): string[] {
  const gaps = rules.metrics.value
    .filter((name) => !section.metrics.includes(name) && !droppedThen(name, rules, saved))
    .map((name) => `the metric \`${name}\``);
  if (rules.minPercentChange.value < section.minPercentChange)
    gaps.push(`a threshold below the recorded ${section.minPercentChange}%`);
  if (rules.judged.value && !section.judged && saved.rows === 'findings')
    gaps.push('judging a section that was not judged');
  return gaps;
}

/** The recorded policy asked for the metric too, so it is missing because the runs lacked it. */
function droppedThen(metric: string, rules: SectionRules, saved: Recorded): boolean {
  return (
    recordedPolicy(saved)?.sections.some(
      ({ spec, metrics }) => spec === rules.spec && metrics.value.includes(metric),
    ) ?? false
  );
}

/** Whether any entry could be judged more strictly than it was, because of an override that is or was there. */
function looserByOverrides(now: SectionRules, before: SectionRules | undefined): string[] {
  if (!now.overrides && !before?.overrides) return [];
  const isStricter = (rules: SectionRules, then: SectionRules) =>
    rules.judged.value &&
    (!then.judged.value ||
      rules.minPercentChange.value < then.minPercentChange.value ||
      rules.metrics.value.some((name) => !then.metrics.value.includes(name)) ||
      looserThan(rules, then).length > 0);
  // Without the recorded policy, the section's own rules are the ones that were held against the record.
  const earlier = before ?? { ...now, overrides: undefined };
  const patterns = ({ overrides = [] }: SectionRules) => overrides.map(({ match }) => match.value);
  const kept = patterns(now).filter((pattern) => pattern.includes('*') || patterns(earlier).includes(pattern));
  const isSameOrder = kept.join('\n') === patterns(earlier).join('\n');
  const rulesThen = ({ override }: SectionRules) => {
    const pattern = override?.match.value;
    if (pattern !== undefined && !pattern.includes('*')) return [rulesFor(earlier, pattern)];
    return variantsOf(earlier).filter((then) => !isSameOrder || then.override?.match.value === pattern);
  };
  const isLooser = variantsOf(now).some((rules) => rulesThen(rules).some((then) => isStricter(rules, then)));
  return isLooser ? ['the change to its overrides'] : [];
}

function looserThan(now: SectionRules, before: SectionRules): string[] {
  const patterns = (rules: SectionRules) => ignoresOf(rules).map(({ value }) => value);
  const turned = ({ resource }: SectionRules) =>
    JSON.stringify([resource.higherIsBetter, resource.lowerIsBetter].map((list) => list.map(({ value }) => value)));
  const changes: [boolean, string][] = [
    [now.resource.minPercentTotal.value < before.resource.minPercentTotal.value, 'a lower `min_percent_total`'],
    [now.minCalls.value < before.minCalls.value, 'a lower `min_calls`'],
    // A pattern that matches another's text, stars included, matches all that the other does.
    [patterns(before).some((old) => !patterns(now).some((pattern) => matches(pattern, old))), 'ignoring less'],
    [now.confidence.value !== before.confidence.value, 'another `confidence`'],
    [now.regressAgainst.value !== before.regressAgainst.value, 'another `regress_against`'],
    [
      before.minChange !== undefined &&
        (now.minChange?.value.unit !== before.minChange.value.unit ||
          now.minChange.value.amount < before.minChange.value.amount),
      'a lower `min_change`',
    ],
    [turned(now) !== turned(before), 'another `higher_is_better` or `lower_is_better`'],
  ];
  return changes.filter(([changed]) => changed).map(([, gap]) => gap);
}

/** Without the recorded policy, rows that were set aside are a gap when this one is looser than the built-in values. */
function looserThanCounts(rules: SectionRules, { counts }: RecordedSection): string[] {
  const changes: [boolean, string][] = [
    [Boolean(counts?.ignored) && ignoresOf(rules).length === 0, 'ignoring less'],
    [
      Boolean(counts?.below_floor) && rules.resource.minPercentTotal.value < (rules.resource.spec.floor ?? 0),
      'a lower `min_percent_total`',
    ],
    [Boolean(counts?.too_few_calls) && rules.minCalls.value <= 1, 'a lower `min_calls`'],
  ];
  return changes.filter(([changed]) => changed).map(([, gap]) => gap);
}

function stricterKeys(now: Policy, before: Policy): string[] {
  const stricter = now.onMissing.value === 'fail' && before.onMissing.value === 'list';
  return stricter ? ['`on_missing = "fail"`'] : [];
}

const parsed = new WeakMap<Recorded, Policy | undefined>();

/** The policy that gave a saved comparison its verdict, where that is known. It tells what the unlisted rows and checks passed. */
export function recordedPolicy(saved: Recorded): Policy | undefined {
  if (saved.policy && !parsed.has(saved)) {
    parsed.set(
      saved,
      parsePolicy(saved.policy.source, { dialect: saved.policy.dialect, unknownKeys: 'warning' }).policy,
    );
  }
  return parsed.get(saved);
}
