import { benchmarkTable, findKey, type TableSpec, tableOf } from '../../policy/keys';
import { lineBreakOf } from '../../policy/toml/lines';
import { explainKey } from '../explain';
import type { Completion } from '../model';
import type { Word } from '../syntax/tree';
import { openTables } from './open-tables';
import type { Request } from './request';
import { pairTemplate, replacing, stop, type Template } from './template';

const SECTION_KEYS = ['judged', 'fail_check', 'min_percent_change', 'metrics'];

/** Whole sections and budgets, or in `benchmarks.toml` a whole benchmark. */
export function tableSnippets(request: Request, word: Word): Completion[] {
  const lineEnd = lineBreakOf(request.file.text);
  const snippet = (label: string, lines: readonly Template[], detail: string, documentation?: string) => {
    const template = lines.flatMap((line, index) => (index > 0 ? [lineEnd, ...line] : line));
    return replacing(word, template, { label, kind: 'snippet', detail, documentation });
  };
  if (request.kind === 'benchmarks') {
    const header = ['[', stop(unusedName(request)), ']'];
    return [
      snippet('benchmark to run', [header, ...pairs(benchmarkTable, ['command'])], 'a command that measures'),
      snippet('benchmark to read', [header, ...pairs(benchmarkTable, ['base', 'head'])], 'results that exist'),
    ];
  }
  const open = openTables(request, []);
  return open.flatMap(({ name, key, header }) => {
    const table = tableOf(key.value);
    if (table?.role === 'budget') return snippet(name, [[header], ...budgetLines(table)], 'a budget', explainKey(key));
    if (table?.role !== 'section') return [];
    // A section of threads compares nothing until their names are listed.
    const names = table.resource?.byName && open.find((each) => each.name === table.resource?.name);
    const opening = names ? [[names.header], ['names = ["', stop('main'), '"]'], []] : [];
    return snippet(name, [...opening, [header], ...pairs(table, SECTION_KEYS)], 'a whole section', explainKey(key));
  });
}

function pairs(table: TableSpec, names: readonly string[]): Template[] {
  return table.keys.filter(({ name }) => names.includes(name)).map((key) => pairTemplate(key));
}

/** It limits the first built-in metric of the section that is steadiest, which is the one that is judged. */
function budgetLines(budget: TableSpec): Template[] {
  const sections = budget.resource?.sections.filter(({ undocumentedBudget }) => !undocumentedBudget) ?? [];
  const section = sections.find(({ defaults }) => defaults.judged) ?? sections[0];
  const family = section && findKey(budget, section.family);
  const limits = family && tableOf(family.value);
  const limit = limits && findKey(limits, section.defaults.metrics[0] ?? '');
  const match = ['match = "', stop('*'), '"'];
  return limit ? [match, [`${family.name} = { `, ...pairTemplate(limit), ' }']] : [match];
}

function unusedName({ file }: Request): string {
  const used = new Set(file.blocks.map(({ header }) => header?.keys[0]?.text));
  let name = 'default';
  for (let number = 2; used.has(name); number++) name = `benchmark-${number}`;
  return name;
}
