import { hasCode, type Notice, warning } from '../../common/notice';
import { Job, type Steps } from '../../common/steps';
import { COMPARED, type Comparison, isPartial } from '../../results/comparison';
import { isRegression } from '../findings';
import type { JudgedSection } from '../model';
import { countRows, notableRows } from '../section';
import { unflaggedNewEntries } from './new-entries';
import { tooShortToTime, unflaggedRows } from './rows';
import { unflaggedRuns } from './runs';
import { sameResults, unlikeWork } from './sides';
import { unflaggedLeaps } from './truncation';
import { type Unflagged, warningsOnWorst } from './worsening';

/** What the rules decided, as far as it bears on the worth of a pass. */
interface Decisions {
  readonly sections: readonly JudgedSection[];
  readonly anyBudgetChecked: boolean;
  /** The problems and warnings so far. */
  readonly said: readonly Notice[];
}

/** The reasons to doubt a pass that no rule of the policy sees. They change no outcome. */
export function warningsOn(comparison: Comparison, decisions: Decisions): Notice[] {
  return new Job(findWarnings(comparison, decisions)).finish();
}

export function* findWarnings(
  comparison: Comparison,
  { sections, anyBudgetChecked, said }: Decisions,
): Steps<Notice[]> {
  const isWhole = !isPartial(comparison);
  const found: Unflagged[][] = [];
  for (const section of sections) {
    yield;
    found.push(unflaggedRows(section, comparison), unflaggedRuns(section));
    yield;
    found.push(unflaggedNewEntries(section, comparison), isWhole ? unflaggedLeaps(section) : []);
  }
  yield;
  const unflagged = found.flat();
  return [
    ...unlikeWork(comparison, sections),
    ...(isWhole && sections.length > 0 && !hasCode(said, 'same-results') ? sameResults(comparison) : []),
    ...warningsOnWorst(withoutRegressed(unflagged, sections)),
    ...sections.flatMap(tooShortToTime),
    ...primaryUnjudged(comparison, sections),
    ...nothingCouldFail(sections, anyBudgetChecked, said),
  ];
}

/** An entry that regressed in a judged section has the reader's attention already. */
function withoutRegressed(unflagged: readonly Unflagged[], sections: readonly JudgedSection[]): readonly Unflagged[] {
  if (unflagged.length === 0) return unflagged;
  const regressed = new Set(
    sections.flatMap((section) =>
      notableRows(section)
        .filter((row) => isRegression({ section, row }))
        .map((row) => `${row.rules.spec.resource}\n${row.pair.key}`),
    ),
  );
  return unflagged.filter(({ resource, key }) => !regressed.has(`${resource}\n${key}`));
}

function primaryUnjudged({ head }: Comparison, sections: readonly JudgedSection[]): Notice[] {
  const id = head.primarySection;
  if (!id || sections.length === 0 || sections.some(({ paired }) => paired.id === id)) return [];
  const message = `${head.tool}'s primary metric belongs to \`[${id}]\`, but that section was not compared. Add it to the gate.`;
  return [warning('passed-over', message, { subject: id })];
}

function nothingCouldFail(
  sections: readonly JudgedSection[],
  anyBudgetChecked: boolean,
  said: readonly Notice[],
): Notice[] {
  const judged = sections.filter(({ rules }) => rules.judged.value);
  if (
    judged.length === 0 &&
    sections.length > 0 &&
    !anyBudgetChecked &&
    !said.some(({ severity }) => severity === 'problem')
  ) {
    const message = `Nothing could fail, because no section is judged and no budget was checked. Set \`judged = true\` in \`[${sections[0]?.paired.id}]\`, or add a budget.`;
    return [warning('nothing-could-fail', message)];
  }
  return judged.flatMap((section) => {
    const {
      counts,
      paired: { id },
    } = section;
    const compared = (isJudged: boolean) =>
      COMPARED.reduce(
        (sum, outcome) => sum + countRows(section, outcome, ({ judged }) => judged.value === isJudged),
        0,
      );
    if (compared(true) > 0 || said.some(({ subject }) => subject === id)) return [];
    const causes = [
      compared(false) > 0 && `${compared(false)} not judged under \`overrides\``,
      counts.ignored > 0 && `${counts.ignored} ignored`,
      counts.below_floor > 0 && `${counts.below_floor} below \`min_percent_total\``,
      counts.too_few_calls > 0 && `${counts.too_few_calls} below \`min_calls\``,
    ].filter(Boolean);
    const message =
      causes.length > 0
        ? `Nothing in ${id} could regress: no entry is left to judge (${causes.join(', ')}). Loosen that setting, or stop judging the section.`
        : `Nothing in ${id} could regress: the sides have no entry in common. Check that both ran the same benchmarks.`;
    return [warning('nothing-could-fail', message, { subject: id })];
  });
}
