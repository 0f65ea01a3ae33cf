import { type Dialect, type ResourceSpec, resourcesOf, type SectionSpec } from './catalogue';
import { keyAt, type QuantitySpec } from './keys';
import type {
  BudgetLimit,
  BudgetRule,
  Override,
  Policy,
  Quantity,
  ResourceRules,
  SectionRules,
  SectionSettings,
  Setting,
} from './model';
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
    const overrides = itemsIn(table, 'overrides').filter((node) => node.kind === 'table');
    for (const section of spec.sections) {
      const written = tableIn(table, section.family);
      const path = [spec.name, section.family];
      if (written)
        sections.push(addOverrides(buildSection(known(written, path, dialect), section, resource), overrides));
    }
    for (const [index, rule] of itemsIn(table, 'budgets').entries()) {
      if (rule.kind === 'table') budgets.push(buildBudget(rule, resource, index));
    }
  }
  const top = <T extends string>(name: string, otherwise: T) =>
    choice<T>(root, name) ?? { value: (keyAt(dialect, [name])?.builtIn ?? otherwise) as T };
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
    lowerIsBetter: stringsIn(table, 'lower_is_better'),
  };
}

function buildSection(table: TableNode, spec: SectionSpec, resource: ResourceRules): SectionRules {
  const { defaults } = spec;
  return {
    spec,
    resource,
    span: table.span,
    judged: { value: defaults.judged },
    failCheck: { value: defaults.failCheck },
    minPercentChange: { value: defaults.minPercentChange },
    metrics: { value: defaults.metrics },
    minCalls: { value: defaults.minCalls },
    ignore: [],
    confidence: { value: defaults.confidence },
    regressAgainst: { value: defaults.regressAgainst },
    ...writtenSettings(table, spec),
  };
}

function writtenSettings(table: TableNode | undefined, spec: SectionSpec): Partial<SectionSettings> {
  const metrics = table?.entries.get('metrics')?.value;
  const allowance = table?.entries.get('min_change')?.value;
  const settings: Partial<SectionSettings> = {
    judged: booleanIn(table, 'judged'),
    failCheck: booleanIn(table, 'fail_check'),
    minPercentChange: numberIn(table, 'min_percent_change'),
    metrics: metrics && { value: stringsIn(table, 'metrics').map(({ value }) => value), span: metrics.span },
    minCalls: numberIn(table, 'min_calls'),
    ignore: table?.entries.has('ignore') ? stringsIn(table, 'ignore') : undefined,
    confidence: choice(table, 'confidence'),
    minChange: allowance && quantity(allowance, quantitySpec([spec.resource, spec.family, 'min_change'])),
    regressAgainst: choice(table, 'regress_against'),
  };
  return Object.fromEntries(Object.entries(settings).filter(([, setting]) => setting));
}

function addOverrides(rules: SectionRules, tables: readonly TableNode[]): SectionRules {
  if (tables.length === 0) return rules;
  const overrides = tables.map((table, index) => ({
    index,
    match: stringIn(table, 'match') ?? { value: '' },
    settings: writtenSettings(tableIn(table, rules.spec.family), rules.spec),
  }));
  const judged = overrides.find(({ settings }) => settings.judged?.value)?.settings.judged;
  if (rules.judged.value || !judged) return { ...rules, overrides };
  // The section must now be measured and compared like any judged one, so its own `false` moves to the other entries.
  const rest = { index: overrides.length, match: { value: '*' }, settings: {} };
  const unjudged = (each: Override) => ({ ...each, settings: { judged: rules.judged, ...each.settings } });
  return { ...rules, judged, overrides: [...overrides, rest].map(unjudged) };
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
function choice<T extends string>(table: TableNode | undefined, name: string): Setting<T> | undefined {
  return stringIn(table, name) as Setting<T> | undefined;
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
