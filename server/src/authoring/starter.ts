import { type Dialect, dialectOf, findSection, resourceOf, SECTIONS, type SectionSpec } from '../policy/catalogue';
import { writePairs, writeValue } from '../policy/toml/write';
import type { Comparison } from '../results/comparison';
import { metricValue } from '../results/metric-value';
import type { Table } from '../results/model';
import { findTool } from '../tools/registry';

/** What to start from when there are no results to go by. */
const USUAL: Record<Dialect, readonly string[]> = {
  policy: ['functions.alloc', 'functions.timing'],
  gate: ['benchmarks.timing', 'load.timing', 'load.flow', 'quic.flow', 'custom.reading'],
};

const INTRODUCTION: Record<Dialect, readonly string[]> = {
  policy: [
    '# Which changes count as regressions. A section that is not written here is not compared.',
    '',
    '# The check fails on a broken budget, and on a regression in a section with `fail_check = true`.',
  ],
  gate: [
    '# Which changes count as regressions. A section applies only to the tools that can measure it.',
    '',
    '# The check fails on a regression, on a broken budget, and on results that cannot be trusted.',
  ],
};

interface Start {
  readonly spec: SectionSpec;
  readonly table?: Table;
}

/** A commented policy or gate whose check can fail, for the sections that the results hold, or else the `expected`. */
export function starterText(dialect: Dialect, comparison?: Comparison, expected = USUAL[dialect]): string {
  const starts = sectionsToStart(dialect, comparison, expected);
  // Times decide the check only in a gate, or when nothing steadier was measured.
  const steady = starts.filter(({ spec }) => dialect === 'gate' || (spec.defaults.judged && !isTime(spec)));
  const deciding = steady.length > 0 ? steady : starts.slice(0, 1);
  const paragraphs = [
    [...INTRODUCTION[dialect], 'pr_check = "fail"'],
    ...(dialect === 'gate' && comparison ? howToMeasure(comparison.head.tool) : []),
    ...starts.map((start) => sectionLines(start, deciding.includes(start))),
    ...deciding.slice(0, 1).map(({ spec }) => budgetExample(spec)),
  ];
  return `${paragraphs.map((lines) => lines.join('\n')).join('\n\n')}\n`;
}

function sectionsToStart(dialect: Dialect, comparison: Comparison | undefined, expected: readonly string[]): Start[] {
  const tables = comparison && dialectOf(comparison.head.tool) === dialect ? comparison.head.tables : [];
  const measured = SECTIONS.flatMap((spec) => {
    const table = tables.find(({ section }) => section === spec.id);
    // Which threads matter is for the user to say, and a section without names compares nothing.
    return table && table.entries.length > 0 && !resourceOf(spec).byName ? [{ spec, table }] : [];
  });
  if (measured.length > 0) return measured;
  return expected.flatMap((id) => findSection(id) ?? []).map((spec) => ({ spec }));
}

function sectionLines({ spec, table }: Start, decides: boolean): string[] {
  const { defaults } = spec;
  // A total doubles when code gets twice as fast in a harness that runs for a fixed time.
  const perCall = defaults.metrics.filter((name) => name !== 'total' || !defaults.metrics.includes('avg'));
  const isHeld = (name: string) =>
    table?.entries.some((entry) => metricValue(entry, name) !== undefined || entry.unreadable?.includes(name));
  // A tool may measure none of the usual metrics, as quinn logs no transfer.
  const held = perCall.some(isHeld)
    ? [...perCall, ...(spec.startingMetrics ?? [])].filter(isHeld)
    : spec.metrics
        .map(({ name }) => name)
        .filter(isHeld)
        .slice(0, 1);
  const allowance = spec.startingAllowance;
  const lines = [
    `# ${spec.doc}`,
    ...(decides ? [] : ['# It is shown, but not judged. An entry that gets 3 times worse is a warning.']),
    ...(table || resourceOf(spec).dialect === 'gate' ? [] : [`# To measure it, ${spec.remedy}.`]),
    `[${spec.id}]`,
    ...writePairs({
      judged: decides,
      fail_check: decides || undefined,
      min_percent_change: defaults.minPercentChange,
    }),
    ...(allowance ? [`# ${allowance.why}`, ...writePairs({ min_change: allowance.amount })] : []),
  ];
  // In a gate, a written metric that was not measured fails the run, while a built-in one is only noted.
  const metrics = `metrics = ${writeValue(held.length > 0 ? held : perCall)}`;
  if (perCall.length < defaults.metrics.length && decides)
    lines.push('# Add "total" to judge the number of calls too, if the benchmark does a fixed amount of work.');
  return [...lines, held.length > 0 || resourceOf(spec).dialect === 'policy' ? metrics : `# ${metrics}`];
}

function howToMeasure(tool: string): string[][] {
  const command = dialectOf(tool) === 'gate' ? findTool(tool)?.recipe?.command : undefined;
  if (!command) return [];
  const lines = [
    'To have `hotpath-lens run` measure both sides, give the benchmark a command like this in benchmarks.toml:',
    ...writePairs({ command }),
  ];
  return [lines.map((line) => `# ${line}`)];
}

function budgetExample(spec: SectionSpec): string[] {
  const { noun, sections } = resourceOf(spec);
  const section = spec.undocumentedBudget ? (sections.find((other) => !other.undocumentedBudget) ?? spec) : spec;
  const [metric = ''] = section.defaults.metrics;
  const limit = isTime(section) ? '5 ms' : section.metrics[0]?.unit === 'bytes' ? '4 KB' : 100;
  const rule = writePairs({ match: '*', [section.family]: { [metric]: limit } });
  const lines = [`A budget sets an absolute limit on each ${noun} that it matches.`, `[[${spec.resource}.budgets]]`];
  return [...lines, ...rule].map((line) => `# ${line}`);
}

function isTime({ metrics }: SectionSpec): boolean {
  return metrics[0]?.unit === 'duration';
}
