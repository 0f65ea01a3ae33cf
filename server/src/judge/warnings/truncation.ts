import { type Notice, note, warning } from '../../common/notice';
import { counted, someOf } from '../../common/wording';
import { findMetric } from '../../policy/catalogue';
import { ignoresOf } from '../../policy/model';
import { matches } from '../../policy/pattern';
import { formatChange, formatValue } from '../../policy/units';
import type { Pair } from '../../results/comparison';
import { unitIn } from '../../results/metric-value';
import type { Entry, Table } from '../../results/model';
import { isTruncated } from '../../results/pair';
import { changeOf, reaches } from '../crossing';
import type { JudgedSection } from '../model';
import type { NoticeLog } from '../notice-log';
import { FAR_WORSE, type Unflagged } from './worsening';

const REMEDY = 'Measure both sides with `HOTPATH_LIMIT=0`.';

/** Says what a list that was cut to its top rows left unjudged. What is ignored or below the floor does not matter. */
export function reviewTruncation(section: JudgedSection, log: NoticeLog, listsEveryEntry: boolean): void {
  const { rules, paired, omittedFromBase, omittedFromHead } = section;
  const { id } = rules.spec;
  reviewPartialSums(section, log);
  const omitted = [...omittedFromBase, ...omittedFromHead];
  const harmless = new Set(omittedPairs(section, omitted).flatMap((pair) => (matters(section, pair) ? [] : pair.key)));
  const lost = omitted.filter((key) => !harmless.has(key));
  const unjudged = (keys: readonly string[]) =>
    `${id}: ${counted(keys.length, rules.resource.spec.noun)} went unjudged because the other side is truncated (${someOf(keys)}). ${REMEDY}`;
  if (lost.length > 0 || (omitted.length > 0 && log.failsClosed)) {
    const notice = warning('truncated-list', unjudged(lost.length > 0 ? lost : omitted), { subject: id });
    if (rules.judged.value) log.incomplete.add(notice.message);
    log.raise(rules.judged.value && log.failsClosed ? 'fail' : 'list', notice);
    return;
  }
  if (omitted.length > 0) log.add(note('truncated-list', unjudged(omitted), { subject: id }));
  const cut = listsEveryEntry && cutAboveFloor(section, paired.head);
  if (cut) log.add(cut);
}

function reviewPartialSums({ rules, rows }: JudgedSection, log: NoticeLog): void {
  if (!rules.resource.spec.byName || !rules.judged.value) return;
  const partial = rows.filter(({ doubt }) => doubt === 'truncated').map(({ pair }) => pair.key);
  if (partial.length === 0) return;
  const { id } = rules.spec;
  const message = `${id}: the list of threads is truncated, so the sums for ${someOf(partial)} may be too small, and were not judged. ${REMEDY}`;
  log.incomplete.add(message);
  log.unmeasured(warning('truncated-list', message, { subject: id }));
}

/** Rows are listed by their total, so an entry that the baseline left out cost at most as much as its last row. */
export function unflaggedLeaps(section: JudgedSection): Unflagged[] {
  const { rules, paired, omittedFromBase } = section;
  const metric = findMetric(rules.spec, 'total');
  if (!metric || omittedFromBase.length === 0) return [];
  const most = Math.max(...paired.bases.filter(isTruncated).map((base) => least(base, ({ metrics }) => metrics.total)));
  const { id, resource } = rules.spec;
  return omittedPairs(section, omittedFromBase).flatMap((pair) => {
    const { key, head } = pair;
    const total = head?.metrics.total ?? 0;
    const [change, factor] = [changeOf(most, total), total / most];
    const isEnough = reaches(change, rules.minPercentChange.value) && (rules.judged.value || factor >= FAR_WORSE);
    if (!isEnough || !matters(section, pair)) return [];
    const shown = (value: number) => formatValue(value, unitIn(metric, paired.head, head));
    const message = () =>
      `\`${key}\` grew by at least ${formatChange(change)} in ${id}: its total is ${shown(total)}, and was at most ${shown(most)}, since the baseline's truncated list left it out. ${REMEDY}`;
    return [{ code: 'truncated-list', resource, key, factor, message }];
  });
}

/** Both sides may have cut the very entry that regressed, unless all that head cut is below the floor. */
function cutAboveFloor({ rules }: JudgedSection, head: Table | undefined): Notice | undefined {
  if (!head?.coverage || !isTruncated(head) || rules.resource.spec.byName) return undefined;
  if (least(head, ({ share }) => share) < rules.resource.minPercentTotal.value) return undefined;
  const { included, total } = head.coverage;
  const message = `${rules.spec.id}: head lists only ${included} of ${counted(total, rules.resource.spec.noun)}, and the others may be large enough to count. ${REMEDY}`;
  return warning('truncated-list', message, { subject: rules.spec.id });
}

function omittedPairs({ paired }: JudgedSection, keys: readonly string[]): Pair[] {
  const omitted = new Set(keys);
  return omitted.size > 0 ? paired.pairs.filter(({ key }) => omitted.has(key)) : [];
}

function matters({ rules }: JudgedSection, { key, head, bases }: Pair): boolean {
  const floor = rules.resource.minPercentTotal.value;
  const isAboveFloor = [head, ...bases].some((entry) => entry && (entry.share ?? floor) >= floor);
  return isAboveFloor && !ignoresOf(rules).some(({ value }) => matches(value, key));
}

function least(table: Table | undefined, figure: (entry: Entry) => number | undefined): number {
  return (table?.entries ?? []).reduce((smallest, entry) => Math.min(smallest, figure(entry) ?? Infinity), Infinity);
}
