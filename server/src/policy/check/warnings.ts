import { shown } from '../../common/wording';
import { LIMITS } from '../catalogue';
import { findKey, type TableSpec } from '../keys';
import { shownPath } from '../problems';
import { asRelative, readQuantity } from '../quantity';
import { entryAt, nodeAt, type Path, type TableNode } from '../toml/tree';
import { type Context, report, sourceOf } from './context';

/** Warns of what hotpath may or may not refuse, but which cannot do what it seems to. */
export function warnAbout(context: Context, table: TableNode, spec: TableSpec, path: Path): void {
  if (spec.role === 'section') warnOfUnjudged(context, table, spec, path);
  if (spec.role === 'settings' && spec.section) requireSection(context, spec.section.id, path);
  if (spec.role === 'count' || spec.role === 'range') warnOfCrossedBounds(context, table, spec, path);
  if (spec.role === 'limits' && spec.section?.undocumentedBudget && context.kind === 'policy') {
    const message = `hotpath documents no \`${spec.section.family}\` limits in a budget, so it may refuse this table`;
    const span = entryAt(context.tree, path)?.keySpans[0] ?? table.span;
    report(context, span, message, { code: 'undocumented-budget' }, 'warning');
  }
}

/** An override cannot switch a section on, and its entries would seem to be judged while they are not compared. */
function requireSection(context: Context, id: string, path: Path): void {
  const span = entryAt(context.tree, path)?.keySpans[0];
  if (!span || context.repaired || nodeAt(context.tree, id.split('.'))) return;
  const message = `this has no effect, because the gate has no \`[${id}]\` to override`;
  report(context, span, message, { code: 'override-without-section', path: id.split('.') }, 'warning');
}

function warnOfUnjudged(context: Context, table: TableNode, spec: TableSpec, path: Path): void {
  const failCheck = table.entries.get('fail_check')?.value;
  if (failCheck?.kind !== 'boolean' || !failCheck.value) return;
  const judged = table.entries.get('judged')?.value;
  // A key that is misspelt or half typed may well be `judged`.
  const unsure = context.repaired || [...table.entries.keys()].some((name) => !findKey(spec, name));
  if (judged ? judged.kind !== 'boolean' || judged.value : unsure || spec.section?.defaults.judged) return;
  const message = `\`fail_check\` has no effect, because ${shownPath(path)} is not judged; it needs \`judged = true\``;
  report(context, failCheck.span, message, { code: 'unjudged-fail-check', path }, 'warning');
}

function warnOfCrossedBounds(context: Context, table: TableNode, spec: TableSpec, path: Path): void {
  const bound = (name: string) => {
    const node = table.entries.get(name)?.value;
    const value = findKey(spec, name)?.value;
    if (!node || !value) return [];
    const form = value.type === 'quantity' ? value : ({ type: 'quantity', forms: ['whole'] } as const);
    const quantity = readQuantity(node, context.relative && spec.role === 'range' ? asRelative(form) : form);
    return quantity
      ? [{ ...quantity, span: node.span, text: shown(`${name} = ${sourceOf(context, node.span)}`), name }]
      : [];
  };
  for (const upper of ['max', 'below'].flatMap(bound)) {
    const lower = ['min', 'above'].flatMap(bound).find(({ amount, unit, name }) => {
      const strict = name === 'above' || upper.name === 'below';
      return unit === upper.unit && (strict ? amount >= upper.amount : amount > upper.amount);
    });
    const detail = { code: 'min-above-max', path, lower: lower?.span, upper: upper.span } as const;
    if (lower) {
      report(context, lower.span, `no value can meet both ${lower.text} and ${upper.text}`, detail, 'warning');
    } else if (spec.role === 'count' && upper.amount === 0 && table.entries.size === 1) {
      const message = '`max = 0` can never hold, because `min` is 1 unless you write `min = 0`';
      report(context, upper.span, message, detail, 'warning');
    }
  }
}

/** The limit on budget rules counts over all resources, so no one table can check it. */
export function checkBudgetCount(context: Context): void {
  const rules = [...context.tree.root.entries.values()]
    .flatMap(({ value }) => {
      const budgets = value.kind === 'table' ? value.entries.get('budgets')?.value : undefined;
      return budgets?.kind === 'array' ? budgets.items : [];
    })
    .sort((a, b) => a.span.start - b.span.start);
  const excess = rules[LIMITS.budgetRules];
  const message = `a file holds at most ${LIMITS.budgetRules} budget rules over all resources, got ${rules.length}`;
  if (excess) report(context, excess.span, message, { code: 'too-many' });
}
