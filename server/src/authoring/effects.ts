import { counted } from '../common/wording';
import type { BudgetCheck, JudgedSection, Judgement } from '../judge/model';
import type { Policy, Span } from '../policy/model';
import { formatApart, formatChange, formatValue } from '../policy/units';
import { describeCounts } from '../render/describe';
import { whyNotCompared } from '../render/explain';
import { type Comparison, isPartial } from '../results/comparison';
import { measures } from '../tools/registry';
import { listsEverything, MOST_COUNTED, matchCount, patternsOf, sectionsIn, type WrittenPattern } from './evidence';
import type { Effect, NamedJudgement } from './model';

/** What each section, pattern and limit does to the benchmarks that were judged by this policy, in the text's order. */
export function effectsOf(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return [
    ...sectionEffects(policy, benchmarks),
    ...patternEffects(policy, benchmarks),
    ...limitEffects(benchmarks),
  ].sort((first, second) => first.span.start - second.span.start);
}

/**
 * Words the effects on one line in at most `room` characters together, as fully as that allows. When even the shortest
 * words are too many, one label at the end stands for all. Each tooltip has the full text.
 */
export function fitOnLine(effects: readonly Effect[], room: number): { span: Span; label: string; tooltip: string }[] {
  const wordings = effects.map(({ text, shorter = [] }) => [text, ...shorter]);
  for (let step = 0; wordings.some((each) => step < each.length); step++) {
    const labels = wordings.map((each) => each[Math.min(step, each.length - 1)] ?? '');
    if (labels.join('').length > room) continue;
    return effects.map(({ span, text }, index) => ({ span, label: labels[index] ?? text, tooltip: text }));
  }
  const label = `${counted(effects.length, 'figure')}: hover to read`;
  return effects.slice(-1).map(({ span }) => ({ span, label, tooltip: effects.map(({ text }) => text).join('\n') }));
}

function sectionEffects(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return policy.sections.flatMap((rules) => {
    const { span, spec } = rules;
    if (!span) return [];
    // One gate can serve several tools, and a section need not answer for the others.
    const served = benchmarks.filter(({ judgement }) => measures(judgement.comparison.head, spec));
    if (benchmarks.length > 0 && served.length === 0) {
      return [{ kind: 'section', span, section: spec.id, text: 'does not apply to the loaded results' }];
    }
    return served.map(({ name, judgement }): Effect => {
      const section = judgement.sections.find((each) => each.rules.spec.id === spec.id);
      const effect = section ? tally(section, judgement) : `not compared: ${whyNotCompared(judgement, spec.id)}`;
      const text = benchmarks.length > 1 ? `${name}: ${effect}` : effect;
      return { kind: 'section', span, text, benchmark: name, section: spec.id };
    });
  });
}

function tally(section: JudgedSection, { comparison }: Judgement): string {
  const { counts, rules, metrics, omittedFromBase, omittedFromHead } = section;
  if (rules.resource.spec.byName && rules.resource.names.length === 0) return 'not compared: `names` lists nothing';
  if (metrics.length === 0) return 'not compared: the results hold none of its metrics';
  const parts = [describeCounts(counts)];
  const omitted = omittedFromBase.length + omittedFromHead.length;
  if (omitted > 0) parts.push(`${omitted} lost to truncation`);
  const caveats = [
    ...(rules.judged.value ? [] : ['not judged']),
    ...(isPartial(comparison) ? ['from findings only: the rest needs --full'] : []),
  ];
  return parts.join(', ') + (caveats.length > 0 ? ` (${caveats.join('; ')})` : '');
}

function patternEffects(policy: Policy, benchmarks: readonly NamedJudgement[]): Effect[] {
  return patternsOf(policy).flatMap((pattern): Effect[] => {
    const served = benchmarks.filter(({ judgement }) => sectionsIn(judgement.comparison, pattern).length > 0);
    const counts = served.map(({ judgement }) => count(judgement.comparison, pattern));
    const said = (length: number) =>
      served.map(({ name }, index) => (benchmarks.length > 1 ? `${name}: ` : '') + counts[index]?.[length]).join('; ');
    return served.length > 0
      ? [{ kind: 'pattern', span: pattern.span, text: said(0), shorter: [said(1), said(2)] }]
      : [];
  });
}

/** In three lengths. */
function count(comparison: Comparison, pattern: WrittenPattern): string[] {
  const matched = matchCount(comparison, pattern);
  const whole = listsEverything(comparison, pattern);
  if (matched === 0)
    return whole ? ['matches nothing', 'no match', '0'] : ['matches none of the listed entries', 'none listed', '0+'];
  // Without a wildcard, a pattern has no second match to find.
  const open = matched === MOST_COUNTED || (!whole && pattern.value.includes('*'));
  const entries = `${open ? 'at least ' : ''}${counted(matched, 'entry')}`;
  return [`matches ${entries}`, entries, `${matched}${open ? '+' : ''}`];
}

interface Tightest {
  readonly span: Span;
  check: BudgetCheck;
  checked: number;
}

/** For each written limit, the entry that is nearest to it or furthest past it. */
function limitEffects(benchmarks: readonly NamedJudgement[]): Effect[] {
  return benchmarks.flatMap(({ name, judgement }) =>
    tightestChecks(judgement.budgets.checks).map(({ span, check, checked }): Effect => {
      const scope = check.rule && { resource: check.rule.resource.spec, section: check.section };
      const partial = scope && check.pattern.includes('*') && !listsEverything(judgement.comparison, scope);
      const among = partial ? `worst of ${checked} listed` : `worst of ${checked}`;
      const which = check.entity && (checked > 1 || partial) ? `; ${among}: ${check.entity.key}` : '';
      const prefix = benchmarks.length > 1 ? `${name}: ` : '';
      const [text = '', ...shorter] = describeHeadroom(check, which).map((each) =>
        (prefix + each).replace(/\p{Cc}/gu, ' '),
      );
      return { kind: 'limit', span, text, shorter };
    }),
  );
}

function tightestChecks(checks: readonly BudgetCheck[]): Tightest[] {
  const byOffset = new Map<number, Tightest>();
  for (const check of checks) {
    if (!check.span || check.implied) continue;
    const known = byOffset.get(check.span.start);
    if (!known) {
      byOffset.set(check.span.start, { span: check.span, check, checked: 1 });
      continue;
    }
    known.checked++;
    const tighter = check.broken === known.check.broken ? headroom(check) < headroom(known.check) : check.broken;
    if (tighter) known.check = check;
  }
  return [...byOffset.values()];
}

function headroom({ bound, limit, actual }: BudgetCheck): number {
  return bound === 'max' ? limit - actual : actual - limit;
}

/** In four lengths. */
function describeHeadroom(check: BudgetCheck, which: string): string[] {
  const { actual, limit, unit, broken } = check;
  const [value] = formatApart(actual, limit, unit);
  const [long, short] = distanceFromLimit(check);
  return [
    `measured ${value}, ${long}${which}`,
    `measured ${value}, ${long}`,
    `${value}, ${short}`,
    `${value}${broken ? ' ✗' : ''}`,
  ];
}

function distanceFromLimit(check: BudgetCheck): [long: string, short: string] {
  const { limit, unit, broken } = check;
  const room = headroom(check);
  if (check.closeCall) return ['too near the limit to tell from a rounded value', 'too near to tell'];
  if (room === 0) return broken ? ['broken: at the limit', 'broken'] : ['at the limit', 'at the limit'];
  const distance = formatValue(Math.abs(room), unit);
  const share = limit === 0 || unit === 'percent' ? undefined : formatChange(Math.abs(room / limit) * 100).slice(1);
  const both = share ? `${distance} (${share})` : distance;
  if (room > 0) return [`headroom ${both}`, `${share ?? distance} spare`];
  const side = check.bound === 'max' ? 'over' : 'under';
  return [`${side} by ${both}`, `${share ?? distance} ${side}`];
}
