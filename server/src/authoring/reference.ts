import { WARNINGS } from '../common/warnings';
import { codeList } from '../common/wording';
import { LIMITS, RESOURCES, type ResourceSpec, SECTIONS, type SectionSpec } from '../policy/catalogue';
import { benchmarkTable, describeValue, grammarOf, type KeySpec, tableAt } from '../policy/keys';
import { writeValue } from '../policy/toml/write';
import { BYTE_UNITS, DURATION_UNITS } from '../policy/units';
import { toolsMeasuring } from '../tools/registry';
import { ADVICE_RULES } from './advice';
import { PATH_ADVICE } from './advice/paths';
import { unitWords } from './explain';

// The budget that stands for all.
const BUDGET = ['functions', 'budgets'];

const POLICY_EXAMPLE = `\`\`\`toml
pr_check = "fail"            # a top-level key

[functions]                  # a resource
ignore = ["shop::debug::*"]

[functions.alloc]            # a section
judged = true
min_percent_change = 20

[[functions.budgets]]        # a budget
match = "shop::parse"
alloc = { avg = "2 KB" }
\`\`\``;

const OVERRIDE_EXAMPLE = `\`\`\`toml
[benchmarks.timing]
min_percent_change = 10

[[benchmarks.overrides]]
match = "*::test_network*"
timing = { min_percent_change = 40 }
\`\`\``;

/** The text of docs/reference.md. */
export function referencePage(): string {
  const top = grammarOf('gate').keys.filter(({ value }) => value.type !== 'table');
  const service = tableAt('benchmarks', ['name', 'service'])?.keys ?? [];
  const paragraphs = [
    '# Reference',
    '<!-- Written by `node scripts/reference.mjs` from the catalogue, the key table and the advice rules. -->',
    POLICY_EXAMPLE,
    `This page lists every key of a policy, a gate and \`hotpath/benchmarks.toml\`. A file holds at most ${LIMITS.fileBytes} bytes of UTF-8.`,
    '## Top-level keys',
    'These go above the first table.',
    keyTable(top, topBuiltIn),
    '## Resources',
    resourceTable(),
    "A resource's table, such as `[functions]`, takes these keys. This page describes keys as they apply to functions. They work in the same way for the entries of other resources.",
    resourceKeys(),
    '## Sections',
    'Only the sections that you write are compared. A header alone is enough, and uses the built-in values.',
    keyTable(commonKeys(SECTIONS.map(({ id }) => id.split('.'))), (key) =>
      key.value.type === 'strings' ? builtInOf(key) : 'by section',
    ),
    "In a metric's name, `P` stands for a percentile such as `p95` or `p99.9`.",
    ...SECTIONS.flatMap(sectionParagraphs),
    '## Overrides',
    'In a gate, entries can have settings of their own. Here the network tests may be 40% slower, and the rest 10%:',
    OVERRIDE_EXAMPLE,
    'These are the keys of `[[benchmarks.overrides]]`. Every other resource takes overrides too, with a table for each of its sections.',
    keyTable(keysAt(['benchmarks', 'overrides'])),
    "Only the first override that matches an entry applies, so put narrow patterns above wide ones. Its `ignore` adds to the section's list, and its other keys replace the section's. The section itself must be written.",
    '## Budgets',
    'Each `[[<resource>.budgets]]` table is one rule. These are the keys of `[[functions.budgets]]`. Other resources have their own count key, and a limit table for each of their sections.',
    keyTable(keysAt(BUDGET)),
    'The count key takes:',
    keyTable(keysAt([...BUDGET, 'calls'])),
    `A limit on a duration or a size is a string: a number, a space and a unit. Durations take ${codeList([...DURATION_UNITS.keys()])}. Sizes take ${codeList([...BYTE_UNITS.keys()])}, each 1024 times the one before. A percentile with a dot needs quotes: \`"p99.9"\`.`,
    'A limit is a maximum, or a minimum where a drop is worse, and a value equal to it passes. In a gate, it may also be a table of bounds:',
    table(
      ['Key', 'Meaning'],
      keysAt([...BUDGET, 'timing', 'avg']).map(({ name, doc }) => [`\`${name}\``, doc]),
    ),
    '## `hotpath/benchmarks.toml`',
    'Each table is named after a benchmark.',
    keyTable(benchmarkTable.keys),
    'As a table, `service` takes:',
    keyTable(service),
    '## Advice',
    'Advice never makes a file invalid, and each code can be turned off.',
    table(
      ['Code', 'Given when'],
      [...ADVICE_RULES, ...PATH_ADVICE].map(({ code, description }) => [`\`${code}\``, description]),
    ),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

/** The text of docs/warnings.md. */
export function warningsPage(): string {
  const rows = Object.entries(WARNINGS).map(([code, { meaning, remedy }]) => [`\`${code}\``, meaning, remedy]);
  const paragraphs = [
    '# Warnings',
    '<!-- Written by `node scripts/reference.mjs` from `server/src/common/warnings.ts`. -->',
    'A warning is a reason to doubt a pass. It turns the [state](judging.md#the-state) `passed` into `passed_with_warnings`, which exits 0, or 1 with `--strict`. In JSON it looks like this, with `key` where it is about one entry, section or file:',
    '```json\n{ "code": "unjudged-regression", "key": "demo::parse", "message": "`demo::parse` got much worse in functions.timing, ..." }\n```',
    'Scripts can rely on the codes. The messages are for people, and may change. [Judging](judging.md#warnings) has the exact rules.',
    table(['Code', 'Meaning', 'What to do'], rows),
  ];
  return `${paragraphs.join('\n\n')}\n`;
}

function topBuiltIn(key: KeySpec): string {
  const inPolicy = grammarOf('policy').keys.find(({ name }) => name === key.name);
  const differs = inPolicy && inPolicy.builtIn !== key.builtIn;
  return differs ? `${builtInOf(inPolicy)}; in a gate ${builtInOf(key)}` : builtInOf(key);
}

function resourceTable(): string {
  const row = ({ name, dialect, doc, keyDoc, floor, countKey }: ResourceSpec) => [
    `\`${name}\`${dialect === 'gate' ? ' (gates only)' : ''}`,
    doc,
    keyDoc,
    floor === undefined ? 'none' : `${floor}%`,
    `\`${countKey}\``,
  ];
  return table(['Resource', 'What it holds', "An entry's key", 'Built-in floor', 'Count key'], RESOURCES.map(row));
}

function resourceKeys(): string {
  const takers = (key: KeySpec) =>
    RESOURCES.map(({ name }) => name).filter((name) => keysAt([name]).some((each) => each.name === key.name));
  const rows = commonKeys(RESOURCES.map(({ name }) => [name]))
    .filter(({ value }) => value.type !== 'table')
    .map((key) => {
      const names = takers(key);
      const others = RESOURCES.map(({ name }) => name).filter((name) => !names.includes(name));
      const where = others.length === 0 ? 'all' : others.length < 3 ? `all but ${codeList(others)}` : codeList(names);
      return [keyName(key), key.doc, describeValue(key.value), where];
    });
  return table(['Key', 'Meaning', 'Takes', 'Resources'], rows);
}

function sectionParagraphs(section: SectionSpec): string[] {
  const builtIn = keysAt(section.id.split('.'))
    .filter(({ builtIn, value }) => builtIn !== undefined && value.type !== 'strings')
    .map((key) => `\`${key.name} = ${writeValue(key.builtIn ?? '')}\`${key.gateOnly ? ' (gates only)' : ''}`);
  const metrics = section.metrics.map((metric) => [
    `\`${metric.name}\``,
    metric.doc,
    unitWords(metric),
    metric.worse === 'up' ? 'a rise' : 'a drop',
  ]);
  return [
    `### \`[${section.id}]\``,
    `${section.doc} It comes from ${toolsMeasuring(section)
      .map(({ title }) => title)
      .join(', ')}. To measure it, ${section.remedy}.`,
    `Built-in values: ${builtIn.join(', ')}.`,
    table(['Metric', 'Meaning', 'Unit', 'Worse'], metrics),
  ];
}

function keysAt(path: readonly string[]): readonly KeySpec[] {
  return tableAt('gate', path)?.keys ?? [];
}

/** Each name once, as the first of the tables describes it. */
function commonKeys(paths: readonly (readonly string[])[]): KeySpec[] {
  return paths.flatMap(keysAt).filter((key, index, keys) => keys.findIndex(({ name }) => name === key.name) === index);
}

function builtInOf({ builtIn, required }: KeySpec): string {
  return builtIn === undefined ? (required ? 'required' : '') : `\`${writeValue(builtIn)}\``;
}

function keyName({ name, gateOnly }: KeySpec): string {
  return `\`${name}\`${gateOnly ? ' (gates only)' : ''}`;
}

function keyTable(keys: readonly KeySpec[], builtIn = builtInOf): string {
  const row = (key: KeySpec) => [
    keyName(key),
    [
      key.doc,
      ...(key.value.type === 'enum' ? key.value.values.map(({ name, doc }) => `\`${name}\`: ${doc}`) : []),
    ].join(' '),
    describeValue(key.value),
    key.builtIn === undefined ? builtInOf(key) : builtIn(key),
  ];
  return table(['Key', 'Meaning', 'Takes', 'Built-in value'], keys.map(row));
}

function table(heads: readonly string[], rows: readonly (readonly string[])[]): string {
  const line = (cells: readonly string[]) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
  return [heads, heads.map(() => '---'), ...rows].map(line).join('\n');
}
