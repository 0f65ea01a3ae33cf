import type { BudgetCheck } from '../../judge/model';
import type { Span } from '../../policy/model';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import { listsEverything } from '../evidence';
import type { Effect, NamedJudgement } from '../model';

interface Tightest {
  readonly span: Span;
  check: BudgetCheck;
  checked: number;
}

/** For each written limit, the entry that is nearest to it or furthest past it. */
export function limitEffects(benchmarks: readonly NamedJudgement[]): Effect[] {
  return benchmarks.flatMap(({ name, judgement }) =>
    tightestChecks(judgement.budgets.checks).map(({ span, check, checked }): Effect => {
      const scope = check.rule && { resource: check.rule.resource.spec, section: check.section };
      const partial = scope && check.pattern.includes('*') && !listsEverything(judgement.comparison, scope);
      const among = partial ? `worst of ${checked} listed` : `worst of ${checked}`;
      const which = check.entity && (checked > 1 || partial) ? `; ${among}: ${check.entity.key}` : '';
      const prefix = benchmarks.length > 1 ? `${name}: ` : '';
      return { kind: 'limit', span, text: `${prefix}${standing(check)}${which}`.replace(/\p{Cc}/gu, ' ') };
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

function standing(check: BudgetCheck): string {
  const { actual, limit, unit, broken } = check;
  const measured = `measured ${formatApart(actual, limit, unit)[0]}`;
  const room = headroom(check);
  if (check.closeCall) return `${measured}, too near the limit to tell from a rounded value`;
  if (room === 0) return `${measured}, ${broken ? 'broken: ' : ''}at the limit`;
  const share = limit === 0 || unit === 'percent' ? '' : ` (${formatChange(Math.abs(room / limit) * 100).slice(1)})`;
  const distance = formatValue(Math.abs(room), unit) + share;
  if (room > 0) return `${measured}, headroom ${distance}`;
  return `${measured}, ${check.bound === 'max' ? 'over' : 'under'} by ${distance}`;
}
