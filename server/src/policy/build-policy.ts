import { type Dialect, type ResourceSpec, resourcesOf, type SectionSpec } from './catalogue';
import { keyAt, type QuantitySpec } from './keys';
import type { BudgetLimit, BudgetRule, Policy, Quantity, ResourceRules, SectionRules, Setting } from './model';
import { asRelative, readQuantity } from './quantity';
import { booleanIn, itemsIn, numberIn, stringIn, stringsIn, tableIn } from './settings';
import type { Node, Path, TableNode, Tree } from './toml/tree';

const BOUNDS = ['min', 'max', 'below', 'above'] as const;

/** Reads a tree that has no errors, and fills in what it leaves out. */
export function buildPolicy(text: string, { root }: Tree, dialect: Dialect): Policy {
  const resources: ResourceRules[] = [];
  const sections: SectionRules[] = [];
  const budgets: BudgetRule[] = [];
  for (const spec of resourcesOf(dialect)) {
    const table = tableIn(root, spec.name);
    if (!table) continue;
    const resource = buildResource(known(table, [spec.name], dialect), spec);
    resources.push(resource);
    for (const section of spec.sections) {
      const written = tableIn(table, section.family);
      const path = [spec.name, section.family];
      if (written) sections.push(buildSection(known(written, path, dialect), section, resource));
    }
    for (const [index, rule] of itemsIn(table, 'budgets').entries()) {
      if (rule.kind === 'table') budgets.push(buildBudget(rule, resource, index));
    }
  }
  const top = <T extends string>(name: string, otherwise: T) =>
    choice(root, name, (keyAt(dialect, [name])?.builtIn ?? otherwise) as T);
  return {
    dialect,
    text,
    prCheck: top('pr_check', 'off'),
    prComment: top('pr_comment', 'always'),
    onMissing: top('on_missing', 'list'),
    onAdded: top('on_added', 'list'),
    onConditions: top('on_conditions', 'list'),
    resources,
    sections,
    budgets,
  };
}

/** Unknown keys may have passed as warnings. Their values were not checked, so they must have no effect. */
function known(table: TableNode, path: Path, dialect: Dialect): TableNode {
  return { ...table, entries: new Map([...table.entries].filter(([name]) => keyAt(dialect, [...path, name]))) };
}

function buildResource(table: TableNode, spec: ResourceSpec): ResourceRules {
  return {
    spec,
    span: table.span,
    ignore: stringsIn(table, 'ignore'),
    minPercentTotal: numberIn(table, 'min_percent_total') ?? { value: spec.floor ?? 0 },
    names: stringsIn(table, 'names'),
    higherIsBetter: stringsIn(table, 'higher_is_better'),
  };
}

function buildSection(table: TableNode, spec: SectionSpec, resource: ResourceRules): SectionRules {
  const { defaults } = spec;
  const metrics = table.entries.get('metrics')?.value;
  const allowance = table.entries.get('min_change')?.value;
  return {
    spec,
    resource,
    span: table.span,
    judged: booleanIn(table, 'judged') ?? { value: defaults.judged },
    failCheck: booleanIn(table, 'fail_check') ?? { value: defaults.failCheck },
    minPercentChange: numberIn(table, 'min_percent_change') ?? { value: defaults.minPercentChange },
    metrics: metrics
      ? { value: stringsIn(table, 'metrics').map(({ value }) => value), span: metrics.span }
      : { value: defaults.metrics },
    minCalls: numberIn(table, 'min_calls') ?? { value: defaults.minCalls },
    ignore: stringsIn(table, 'ignore'),
    confidence: choice(table, 'confidence', defaults.confidence),
    minChange: allowance && quantity(allowance, quantitySpec([spec.resource, spec.family, 'min_change'])),
    regressAgainst: choice(table, 'regress_against', defaults.regressAgainst),
  };
}

function buildBudget(table: TableNode, resource: ResourceRules, index: number): BudgetRule {
  const count = tableIn(table, resource.spec.countKey);
  const relativeTo = stringIn(table, 'relative_to');
  const limits = resource.spec.sections.flatMap((section) => buildLimits(table, section, relativeTo !== undefined));
  return {
    resource,
    index,
    span: table.span,
    match: stringIn(table, 'match') ?? { value: '' },
    minCount: numberIn(count, 'min') ?? { value: 1 },
    maxCount: numberIn(count, 'max'),
    limits: limits.sort((a, b) => (a.limit.span?.start ?? 0) - (b.limit.span?.start ?? 0)),
    message: stringIn(table, 'message')?.value,
    failCheck: booleanIn(table, 'fail_check') ?? { value: true },
    relativeTo,
    sanity: booleanIn(table, 'sanity')?.value ?? false,
  };
}

function buildLimits(rule: TableNode, section: SectionSpec, relative: boolean): BudgetLimit[] {
  return [...(tableIn(rule, section.family)?.entries.values() ?? [])].flatMap(({ name: metric, value }) => {
    const absolute = quantitySpec([section.resource, 'budgets', section.family, metric]);
    const spec = relative ? asRelative(absolute) : absolute;
    if (value.kind !== 'table') return [{ section, metric, bound: 'worse', limit: quantity(value, spec) }];
    return BOUNDS.flatMap((bound): BudgetLimit[] => {
      const node = value.entries.get(bound)?.value;
      return node ? [{ section, metric, bound, limit: quantity(node, spec) }] : [];
    });
  });
}

/** Validation has made sure that the string is one of the key's values. */
function choice<T extends string>(table: TableNode, name: string, builtIn: T): Setting<T> {
  return (stringIn(table, name) as Setting<T> | undefined) ?? { value: builtIn };
}

function quantitySpec(path: Path): QuantitySpec {
  const spec = keyAt('gate', path)?.value;
  if (spec?.type !== 'quantity') throw new Error(`The grammar has no quantity at ${path.join('.')}.`);
  return spec;
}

function quantity(node: Node, spec: QuantitySpec): Setting<Quantity> {
  const value = readQuantity(node, spec);
  if (!value) throw new Error('A quantity passed validation but cannot be read.');
  return { value, span: node.span };
}
