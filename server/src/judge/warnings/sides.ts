import { type Notice, warning } from '../../common/notice';
import { capitalised } from '../../common/wording';
import { findMetric, findSection, TIMED_UNITS } from '../../policy/catalogue';
import type { Comparison, PairedSection } from '../../results/comparison';
import { unitIn } from '../../results/metric-value';
import type { Run, Workload } from '../../results/model';
import { hasSameValues } from '../../results/pair';
import type { JudgedSection } from '../model';
import { baselinesOf } from '../run-evidence';

/** Measured times do not agree by chance in this many digits. Counts, sizes and round figures may well repeat. */
const TELLING_DIGITS = { inAll: 9, ofOneTime: 6 };
/** Real times have that many digits long before this. */
const ENTRIES_READ = 100;

/** A baseline that is a copy of head, however it came to be one. */
export function sameResults(comparison: Comparison): Notice[] {
  const copy = baselinesOf(comparison).find((_, side) => hasSameValues(comparison, side));
  if (!copy) return [];
  const { elapsed = 0 } = comparison.head.totals ?? {};
  // A report of allocations alone has no other time than that of the whole program.
  const isOneRun = elapsed === copy.run.totals?.elapsed && digitsOf(elapsed) >= TELLING_DIGITS.ofOneTime;
  const digits = comparison.sections.reduce((sum, paired) => sum + digitsOfTimes(paired), 0);
  if (!isOneRun && digits < TELLING_DIGITS.inAll) return [];
  const message = `Head and ${copy.name} have the same times to the last digit, so they are the same measurement and cannot show a regression. Measure each side on its own code.`;
  return [warning('same-results', message)];
}

/** An entry's other metrics may be derived from its first, so only that one counts. */
function digitsOfTimes({ id, head }: PairedSection): number {
  const spec = findSection(id);
  const times = (head?.entries ?? []).slice(0, ENTRIES_READ).flatMap((entry) => {
    const [name, value = 0] = Object.entries(entry.metrics)[0] ?? [];
    const metric = spec && name !== undefined ? findMetric(spec, name) : undefined;
    return metric && TIMED_UNITS.includes(unitIn(metric, head, entry)) ? value : [];
  });
  return [...new Set(times)].reduce((sum, time) => sum + digitsOf(time), 0);
}

/** A change of unit leaves noise in the last digits, so those do not count. */
function digitsOf(time: number): number {
  return time.toExponential(11).replace(/0*e.*|\D/g, '').length;
}

/** Sides that did different work differ for that reason, which can fake a regression or hide one. */
export function unlikeWork(comparison: Comparison, sections: readonly JudgedSection[]): Notice[] {
  const { head } = comparison;
  const comparesTotals = sections.some(({ rules, metrics }) => rules.judged.value && metrics.includes('total'));
  const comparesTimes = sections.some(({ rules }) => rules.spec.family === 'timing');
  return baselinesOf(comparison).flatMap(({ name, run }) => {
    const differs = (field: keyof Workload, what: string, remedy: string) => {
      const [before, after] = [run.workload?.[field], head.workload?.[field]];
      return (
        before &&
        after &&
        before !== after &&
        `The ${what} differs: \`${before}\` in ${name}, \`${after}\` in head. ${remedy}`
      );
    };
    const tracking = tracksAllocations(head)
      ? `Head tracked allocations and ${name}`
      : `${capitalised(name)} tracked allocations and head`;
    const messages = [
      differs('program', 'program', 'Compare two reports of the same program.'),
      differs('benchmark', 'Criterion benchmark', 'Compare two reports of the same benchmark.') ||
        (comparesTotals &&
          differs('iterations', 'number of iterations', 'Fix that number, or take `total` out of `metrics`.')),
      comparesTimes &&
        tracksAllocations(head) !== tracksAllocations(run) &&
        `${tracking} did not. Tracking takes time, so build both sides with the \`hotpath-alloc\` feature, or neither.`,
    ];
    return messages.flatMap((message) => (message ? warning('unlike-work', message) : []));
  });
}

function tracksAllocations({ tables }: Run): boolean {
  return tables.some(({ section }) => section === 'functions.alloc');
}
