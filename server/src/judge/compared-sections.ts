import type { SectionSpec } from '../policy/catalogue';
import type { SectionRules } from '../policy/model';
import type { Comparison } from '../results/comparison';
import type { JudgedSection } from './model';
import { limitedBody, recordedPolicy, reviewUnlistedRows } from './recorded/limits';
import type { Remarks } from './remarks';
import { judgeSection } from './section';
import { reviewSection } from './section-evidence';

const NO_KEYS: ReadonlySet<string> = new Set();

/** Judges each of the policy's sections that both sides have, and accounts for every one that they do not. */
export function compareSections(
  comparison: Comparison,
  invalid: ReadonlyMap<string, ReadonlySet<string>>,
  remarks: Remarks,
): JudgedSection[] {
  const applicable = remarks.policy.sections.filter(({ spec }) => spec.tools.includes(comparison.head.tool));
  const body = limitedBody(comparison);
  const sections: JudgedSection[] = [];
  let anyJudged = false;
  for (const rules of applicable) {
    const { id, resource } = rules.spec;
    const paired = comparison.sections.find((section) => section.id === id);
    const recorded = body?.sections.find((section) => section.id === id);
    const obstacle = obstacleTo(rules.spec, comparison);
    if (obstacle && paired?.mismatch) remarks.skipped.add(`${nameWhenSkipped(rules.spec)}: ${paired.mismatch}`);
    if (paired?.baselinesDiffer && rules.judged.value) {
      remarks.fail({
        key: id,
        message: `${id}: the baselines were not measured alike, so one could hide a regression against another.`,
      });
    }

    const knownAbsent = body?.exact
      ? obstacle
      : body && recordedPolicy(body)?.sections.some(({ spec }) => spec.id === id);
    if (body && !recorded && !knownAbsent && comparison.baselines.length > 0) {
      const message = `${id}: the comparison does not hold this section. Compare the reports themselves, or with \`--full\` under this policy.`;
      remarks.raise(rules.judged.value ? 'fail' : 'list', { key: id, message });
    } else if (obstacle || !paired) {
      if (rules.judged.value) fallShort(rules, obstacle, remarks, comparison.baselines.length > 0 || !paired?.head);
    } else {
      const section = judgeSection(rules, paired, invalid.get(resource) ?? NO_KEYS, body);
      sections.push(section);
      reviewSection(section, remarks, !body || body.exact || body.rows === 'all');
      if (body && recorded) reviewUnlistedRows(rules, recorded, body, remarks);
      if (rules.judged.value && reviewSubstance(section, remarks, body !== undefined && body.rows !== 'all'))
        anyJudged = true;
    }
  }
  const wanted = applicable.some(({ judged }) => judged.value);
  if (wanted && !anyJudged && comparison.baselines.length > 0 && remarks.problems.length === 0) {
    remarks.fail({
      key: 'sections',
      message: `No judged section was compared. ${[...remarks.incomplete].join(' ')}`.trim(),
    });
  }
  return sections;
}

/** hotpath names a skipped section by its field in the report, where that is the section's alone. */
function nameWhenSkipped({ id, family, reportField }: SectionSpec): string {
  return reportField?.includes(family) ? reportField : id;
}

/** A gate fails when a judged section was not measured. Having no baseline at all is not that: budgets may suffice. */
function fallShort({ spec }: SectionRules, why: string | undefined, remarks: Remarks, unmeasured = true): void {
  const message = `${spec.id} was not compared: ${why}.`;
  remarks.incomplete.add(message);
  if (unmeasured && remarks.onUnmeasured === 'fail') remarks.fail({ key: spec.id, message });
}

/**
 * Says so where a section had nothing to judge by, and gives whether it counts as compared. Sides with no entry in
 * common do count: hotpath lists them as added and removed.
 */
function reviewSubstance({ rules, metrics, rows }: JudgedSection, remarks: Remarks, partial: boolean): boolean {
  if (rules.resource.spec.byName && rules.resource.names.length === 0) {
    fallShort(rules, '`names` lists no thread', remarks);
    return false;
  }
  if (metrics.length === 0) {
    fallShort(rules, 'the results hold none of its metrics', remarks);
    return false;
  }
  if (!partial && !rows.some(({ change }) => change !== undefined)) {
    const paired = rows.some(({ pair }) => pair.head && pair.bases.some(Boolean));
    const why = paired ? 'no entry has a judged value on both sides' : 'the sides have no entry in common';
    const message = `Nothing in ${rules.spec.id} could regress: ${why}.`;
    remarks.incomplete.add(message);
    // Entries that cannot be compared have problems of their own.
    if (!paired && remarks.onUnmeasured === 'fail') remarks.fail({ key: rules.spec.id, message });
  }
  return true;
}

/** Why a section's sides cannot be compared, with the remedy, as the end of a sentence. */
export function obstacleTo(spec: SectionSpec, { sections, baselines, recorded }: Comparison): string | undefined {
  const paired = sections.find(({ id }) => id === spec.id);
  if (baselines.length === 0 && (paired?.head || recorded)) return 'there is no baseline';
  const inBase = paired?.bases.some(Boolean);
  if (!paired?.head) return `${inBase ? 'head' : 'the run'} did not measure it; ${spec.remedy}`;
  if (!inBase) return `the baseline did not measure it; ${spec.remedy}`;
  return paired.mismatch && `${paired.mismatch}; measure both sides alike`;
}
