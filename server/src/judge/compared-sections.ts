import { hasCode, type Notice, note, problem, warning } from '../common/notice';
import type { Steps } from '../common/steps';
import type { SectionSpec } from '../policy/catalogue';
import type { Policy, SectionRules } from '../policy/model';
import { type Comparison, isPartial } from '../results/comparison';
import { measures } from '../tools/registry';
import type { JudgedSection } from './model';
import type { NoticeLog } from './notice-log';
import { limitedSaved, recordedPolicy, reviewUnlistedRows } from './recorded/limits';
import { judgeSection } from './section';
import { reviewSection } from './section-evidence';
import { reviewTruncation } from './warnings/truncation';

const NO_KEYS: ReadonlySet<string> = new Set();

const NO_BASELINE = warning(
  'no-baseline',
  'There is no baseline, so nothing was compared. Measure both sides with `hotpath-lens run`, or save a baseline.',
);

/** The policy's sections that the results' tool can measure. */
export function applicableSections({ sections }: Policy, { head }: Comparison): SectionRules[] {
  return sections.filter(({ spec }) => measures(head, spec));
}

/** Judges each of the policy's sections that both sides have, and accounts for every one that they do not. */
export function* compareSections(
  comparison: Comparison,
  invalid: ReadonlyMap<string, ReadonlySet<string>>,
  log: NoticeLog,
): Steps<JudgedSection[]> {
  const applicable = applicableSections(log.policy, comparison);
  const saved = limitedSaved(comparison);
  const sections: JudgedSection[] = [];
  const shortfalls: Notice[] = [];
  const hasBaseline = comparison.baselines.length > 0;
  let anyJudged = false;
  for (const rules of applicable) {
    const { id, resource } = rules.spec;
    const paired = comparison.sections.find((section) => section.id === id);
    const recorded = saved?.sections.find((section) => section.id === id);
    const obstacle = obstacleTo(rules.spec, comparison);
    if (obstacle && paired?.mismatch) log.skipped.add(`${nameWhenSkipped(rules.spec)}: ${paired.mismatch}`);
    if (paired?.baselinesDiffer && rules.judged.value) {
      const message = `${id}: the baselines were measured in different ways, which could hide a regression. Measure them in the same way.`;
      log.add(problem('baselines-differ', message, { subject: id }));
    }

    const knownAbsent = saved?.exact
      ? obstacle
      : saved && recordedPolicy(saved)?.sections.some(({ spec }) => spec.id === id);
    if (saved && !recorded && !knownAbsent && hasBaseline) {
      const message = `${id}: the comparison does not hold this section. Compare the reports themselves, or with \`--full\` under this policy.`;
      log.raise(rules.judged.value ? 'fail' : 'list', note('full-needed', message, { subject: id }));
    } else if (obstacle || !paired) {
      const notice = notCompared(rules, obstacle);
      if (rules.judged.value) {
        log.incomplete.add(notice.message);
        // Having no baseline at all fails no gate: budgets may suffice.
        if (hasBaseline || (!paired?.head && (!saved || log.failsClosed))) shortfalls.push(notice);
      } else if (paired && hasBaseline) log.add(notice);
    } else {
      const section = yield* judgeSection(rules, paired, invalid.get(resource) ?? NO_KEYS, saved);
      sections.push(section);
      yield* reviewSection(section, log, !saved || saved.exact || saved.rows === 'all');
      // Our own saved comparison has told of this already, when it had all the rows.
      if (!saved?.exact) reviewTruncation(section, log, !isPartial(comparison));
      if (saved && recorded) reviewUnlistedRows(rules, recorded, saved, log);
      if (!rules.judged.value) continue;
      const shortfall = shortfallOf(section);
      if (shortfall) {
        log.incomplete.add(shortfall.message);
        shortfalls.push(shortfall);
      } else anyJudged = true;
    }
  }

  const wanted = applicable.some(({ judged }) => judged.value);
  if (log.failsClosed) for (const notice of shortfalls) log.unmeasured(notice);
  if (wanted && !anyJudged && hasBaseline && log.of('problem').length === 0) {
    const message = ['No judged section was compared.', ...log.incomplete].join(' ');
    log.add(problem('nothing-compared', message, { subject: 'sections' }));
  } else if (!log.failsClosed) for (const notice of shortfalls) log.add(notice);
  if (wanted && !hasBaseline && !saved?.unreadable && !hasCode(log.of('warning'), 'new-benchmark'))
    log.add(NO_BASELINE);
  if (!isPartial(comparison)) reviewCommonEntries(sections, log);
  return sections;
}

/** hotpath names a skipped section by its field in the report, where that is the section's alone. */
function nameWhenSkipped({ id, family, reportField }: SectionSpec): string {
  return reportField?.includes(family) ? reportField : id;
}

function notCompared({ spec }: SectionRules, why: string | undefined): Notice {
  return warning('not-compared', `${spec.id} was not compared: ${why}.`, { subject: spec.id });
}

/** Why a section that both sides have had nothing to judge by. */
function shortfallOf({ rules, metrics }: JudgedSection): Notice | undefined {
  if (rules.resource.spec.byName && rules.resource.names.length === 0)
    return notCompared(rules, '`names` lists no thread');
  return metrics.length === 0 ? notCompared(rules, 'the results hold none of its metrics') : undefined;
}

/**
 * Raises each judged section in which no entry has a change. With no entry in common that is a problem, unless another
 * section of a policy has some: the key of an unlabelled lock changes whenever its line moves.
 */
function reviewCommonEntries(sections: readonly JudgedSection[], log: NoticeLog): void {
  const judged = sections.filter((section) => section.rules.judged.value && !shortfallOf(section));
  const shares = ({ rows }: JudgedSection) => rows.some(({ pair }) => pair.head && pair.bases.some(Boolean));
  for (const section of judged) {
    if (section.rows.some(({ change }) => change !== undefined)) continue;
    const { id } = section.rules.spec;
    const why = shares(section)
      ? 'no entry has a judged value on both sides. Choose `metrics` that the results hold'
      : 'the sides have no entry in common. Check that both ran the same benchmarks under the same names';
    const notice = warning('nothing-could-fail', `Nothing in ${id} could regress: ${why}.`, { subject: id });
    log.incomplete.add(notice.message);
    log.raise(!shares(section) && (log.failsClosed || !judged.some(shares)) ? 'fail' : 'list', notice);
  }
}

/** Why a section's sides cannot be compared, with the remedy, as the end of a sentence. */
export function obstacleTo(spec: SectionSpec, { sections, baselines, recorded }: Comparison): string | undefined {
  const paired = sections.find(({ id }) => id === spec.id);
  if (baselines.length === 0 && (paired?.head || recorded)) return 'there is no baseline';
  const inBase = paired?.bases.some(Boolean);
  if (!paired?.head) return `${inBase ? 'head' : 'the run'} did not measure it; ${spec.remedy}`;
  if (!inBase) return `the baseline did not measure it; ${spec.remedy}`;
  return paired.mismatch && `${paired.mismatch}; measure both sides in the same way`;
}
