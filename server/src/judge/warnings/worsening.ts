import { type Notice, warning } from '../../common/notice';
import type { WarningCode } from '../../common/warnings';
import { counted, someOf } from '../../common/wording';
import type { Unit } from '../../policy/catalogue';
import { rulesFor } from '../../policy/model';
import { formatApart, formatChange } from '../../policy/units';
import { metricValue, unitIn } from '../../results/metric-value';
import type { Entry } from '../../results/model';
import { worseDirection } from '../crossing';
import type { JudgedSection } from '../model';
import { judgeMetric } from '../movement';
import { judgedMetrics } from '../section';

/** So much worse that the noise of a shared machine seldom explains it, even where no threshold is trusted. */
export const FAR_WORSE = 3;

/** One metric of an entry that crossed its threshold in the worse direction. */
export interface Worsening {
  readonly metric: string;
  readonly unit: Unit;
  readonly base: number;
  readonly head: number;
  readonly change: number;
  /** 2 for a time that doubled, and for a rate that halved. */
  readonly factor: number;
  /** Bounds and rounding bear it out. */
  readonly sure: boolean;
}

/** The metric that got worst, of those named or else of those that the section judges. */
export function worseningOf(
  section: JudgedSection,
  base: Entry,
  head: Entry,
  names?: readonly string[],
): Worsening | undefined {
  const rules = rulesFor(section.rules, head.key);
  if (base.basis !== head.basis) return undefined;
  const found = judgedMetrics(rules, names ?? rules.metrics.value).flatMap((metric): Worsening[] => {
    const movement = judgeMetric({ rules, paired: section.paired, metric, base, head });
    const [before, after] = [metricValue(base, metric.name), metricValue(head, metric.name)];
    if (movement?.crossed !== worseDirection(rules.resource, metric.spec, head)) return [];
    if (before === undefined || after === undefined) return [];
    const { change, doubt } = movement;
    const unit = unitIn(metric.spec, section.paired.head, head);
    return [{ metric: metric.name, unit, base: before, head: after, change, factor: factorOf(change), sure: !doubt }];
  });
  return found.sort(byFactor)[0];
}

/** A change in percent as a factor of at least 1, whichever way it went. */
export function factorOf(change: number): number {
  return change > 0 ? 1 + change / 100 : 1 / Math.max(0, 1 + change / 100);
}

/** Worst first. */
export function byFactor(a: { readonly factor: number }, b: { readonly factor: number }): number {
  return b.factor - a.factor;
}

/** `avg 5.00 µs → 45.00 µs (+800%)`. */
export function describeWorsening({ metric, base, head, unit, change }: Worsening): string {
  return `${metric} ${formatApart(base, head, unit).join(' → ')} (${formatChange(change)})`;
}

/** An entry that got worse without becoming a finding. It is worded only if it is among the worst. */
export interface Unflagged {
  readonly code: WarningCode;
  readonly resource: string;
  readonly key: string;
  readonly factor: number;
  readonly message: () => string;
}

const MOST_NAMED = 5;

/** A warning for each of the worst few entries, once each, and one that counts the rest. */
export function warningsOnWorst(found: readonly Unflagged[]): Notice[] {
  const worstOfEach = new Map<string, Unflagged>();
  for (const each of found.toSorted(byFactor)) {
    const id = `${each.resource}\n${each.key}`;
    if (!worstOfEach.has(id)) worstOfEach.set(id, each);
  }
  const all = [...worstOfEach.values()];
  const named = all.length > MOST_NAMED + 1 ? all.slice(0, MOST_NAMED) : all;
  const warnings = named.map(({ code, resource, key, message }) =>
    warning(code, message(), { subject: key, resource }),
  );
  const rest = all.slice(named.length);
  if (!rest[0]) return warnings;
  const message = `${counted(rest.length, 'more entry')} got worse without failing: ${someOf(rest.map(({ key }) => key))}. Look at their rows too.`;
  return [...warnings, warning(rest[0].code, message)];
}
