import { type Dialect, LIMITS, type ResourceSpec, resourcesOf, type SectionSpec } from '../catalogue';
import { budgetTable, keysOf } from './budgets';
import type { KeySpec, QuantityForm, TableSpec } from './types';
import { BOOLEAN, COUNT, oneOf, PATTERN, PATTERNS, table } from './values';

export function topTable(dialect: Dialect): TableSpec {
  const keys: KeySpec[] = [
    {
      name: 'pr_comment',
      doc: 'When the pull request gets a comment.',
      value: oneOf({
        always: 'Comment on every run.',
        on_change: 'Create a comment only when there is something to report.',
      }),
      builtIn: 'always',
    },
    {
      name: 'pr_check',
      doc: "What the pull request's check does. Only sections and budgets with `fail_check` can fail it.",
      value: oneOf({
        off: 'There is no check.',
        report: 'The check shows the result and never fails.',
        fail: 'The check fails on a finding in a section or budget with `fail_check`.',
        failures_only: 'The check appears only when it fails.',
      }),
      builtIn: dialect === 'gate' ? 'fail' : 'off',
    },
    onProblem('on_missing', 'fail', 'an entry that a baseline has and head lacks, or that only some baselines have'),
    onProblem('on_added', 'list', 'an entry that only head has'),
    onProblem('on_conditions', 'fail', 'a debug build, an attached debugger, or times from another CPU model or OS'),
    ...resourcesOf(dialect).map((resource) => ({
      name: resource.name,
      doc: resource.doc,
      value: table(resourceTable(resource, dialect)),
      gateOnly: resource.dialect === 'gate',
    })),
  ];
  return { role: 'top', keys: keysOf(dialect, keys) };
}

function onProblem(name: string, builtIn: string, subject: string): KeySpec {
  const value = oneOf({ fail: 'It is a problem, which fails the run.', list: 'It is only listed.' });
  return { name, doc: `What to do about ${subject}.`, value, builtIn, gateOnly: true };
}

function resourceTable(resource: ResourceSpec, dialect: Dialect): TableSpec {
  const keys: KeySpec[] = [
    resource.byName
      ? {
          name: 'names',
          doc: `The exact names to compare, without wildcards. A ${resource.noun} that is not listed is not compared.`,
          value: { type: 'strings', role: 'name' },
          builtIn: [],
        }
      : ignoreKey(resource, 'every section of this resource'),
  ];
  if (resource.floor !== undefined) {
    keys.push({
      name: 'min_percent_total',
      doc: `The floor: a ${resource.noun} with a smaller share of its section's total, in percent, is not judged.`,
      value: { type: 'number', whole: false, min: 0, max: 100 },
      builtIn: resource.floor,
    });
  }
  if (resource.turnsDirection) {
    const directions = {
      higher_is_better: `Patterns for each ${resource.noun} whose value is better when it is higher, such as a score. Rates are treated so by default.`,
      lower_is_better: `Patterns for each ${resource.noun} that is a rate but is better when it is lower, such as errors per second. It wins over \`higher_is_better\`.`,
    };
    for (const [name, doc] of Object.entries(directions))
      keys.push({ name, doc, value: PATTERNS, builtIn: [], gateOnly: true });
  }
  for (const section of resource.sections) {
    keys.push({ name: section.family, doc: section.doc, value: table(sectionTable(resource, section, dialect)) });
  }
  let budgets: TableSpec | undefined;
  keys.push({
    name: 'budgets',
    doc: `Absolute limits, checked on the head run alone. Floors and \`ignore\` do not apply to them. A file holds at most ${LIMITS.budgetRules} rules.`,
    value: {
      type: 'tables',
      // Most of the grammar, and most files use little of it.
      get table() {
        budgets ??= budgetTable(resource, dialect);
        return budgets;
      },
    },
  });
  keys.push({
    name: 'overrides',
    doc: `Gives a ${resource.noun} settings of its own, such as a wider threshold. Only the first override that matches applies.`,
    value: { type: 'tables', table: overrideTable(resource) },
    gateOnly: true,
  });
  return { role: 'resource', resource, keys: keysOf(dialect, keys) };
}

function overrideTable(resource: ResourceSpec): TableSpec {
  const match = { name: 'match', doc: `A pattern for ${resource.keyDoc}.`, value: PATTERN, required: true };
  const sections = resource.sections.map((section) => {
    const settings = sectionTable(resource, section, 'gate');
    // What an override leaves out is the section's value, not the built-in one.
    const keys = settings.keys.map((key) => ({ ...key, builtIn: undefined }));
    return {
      name: section.family,
      doc: `Any keys of \`[${section.id}]\`, for each ${resource.noun} that the override matches. Keys that are left out keep the section's values.`,
      value: table({ ...settings, role: 'settings', keys }),
    };
  });
  return { role: 'override', resource, keys: [match, ...sections] };
}

function sectionTable(resource: ResourceSpec, section: SectionSpec, dialect: Dialect): TableSpec {
  const { defaults } = section;
  const keys: KeySpec[] = [
    {
      name: 'judged',
      doc: 'Whether the section counts toward the verdict. Otherwise it is only shown.',
      value: BOOLEAN,
      builtIn: defaults.judged,
    },
    {
      name: 'fail_check',
      doc: 'Whether a regression here can fail the check. It needs `judged = true`.',
      value: BOOLEAN,
      builtIn: defaults.failCheck,
    },
    {
      name: 'min_percent_change',
      doc: 'The threshold: a change of this many percent, or more, is a regression or an improvement.',
      value: { type: 'number', whole: false, min: 0, max: LIMITS.percentChange },
      builtIn: defaults.minPercentChange,
    },
    {
      name: 'metrics',
      doc: 'The metrics to compare. An entry regresses if any of them gets worse by the threshold.',
      value: { type: 'metrics', section },
      builtIn: defaults.metrics,
    },
    {
      name: 'min_calls',
      doc: `A ${resource.noun} whose count, such as its number of calls, is below this is not judged.`,
      value: COUNT,
      builtIn: defaults.minCalls,
    },
    ...(resource.byName ? [] : [ignoreKey(resource, "this section, on top of the resource's list")]),
    {
      name: 'confidence',
      doc: 'Whether the confidence bounds of a mean must confirm that it changed.',
      value: oneOf({
        separated:
          "A benchmark regresses only if its fastest plausible time is still slower, by the threshold, than the baseline's slowest plausible time. Otherwise it is inconclusive.",
        none: 'The bounds are not used.',
      }),
      builtIn: defaults.confidence,
      gateOnly: true,
    },
    {
      name: 'min_change',
      doc: "A change of this amount or less does not count, however large it is in percent. Write it in the unit of the section's metrics.",
      value: { type: 'quantity', forms: allowanceForms(section), fractional: true },
      gateOnly: true,
    },
    {
      name: 'regress_against',
      doc: 'With several baselines, how many of them an entry must be worse than.',
      value: oneOf({ every: 'All of them. If it is worse than only some, it is inconclusive.', any: 'One is enough.' }),
      builtIn: defaults.regressAgainst,
      gateOnly: true,
    },
  ];
  return { role: 'section', resource, section, keys: keysOf(dialect, keys) };
}

function ignoreKey(resource: ResourceSpec, scope: string): KeySpec {
  const doc = `Patterns to leave out of ${scope}. Each is matched against ${resource.keyDoc}. It must match the whole name, and \`*\` stands for any text.`;
  return { name: 'ignore', doc, value: PATTERNS, builtIn: [] };
}

/** An allowance in a unit that none of the section's metrics has could never apply. */
function allowanceForms({ metrics }: SectionSpec): QuantityForm[] {
  const has = (...units: string[]) => metrics.some((metric) => metric.unitFromEntry || units.includes(metric.unit));
  const forms: QuantityForm[] = [];
  if (has('duration')) forms.push('duration');
  if (has('bytes', 'throughput')) forms.push('size');
  return [...forms, 'number'];
}
