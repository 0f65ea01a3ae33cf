import { findResource, RESOURCES } from '../../policy/catalogue';
import { benchmarkTable, findKey, type KeySpec, type TableSpec, tableAt, tableOf } from '../../policy/keys';
import { type Header, namesOf, type Word } from '../../policy/tolerant/tree';
import { lineBreakOf } from '../../policy/toml/lines';
import { writeKey } from '../../policy/toml/write';
import { explainKey } from '../explain';
import type { Completion } from '../model';
import { type CompletionRequest, pairTemplate, replacing, stop, type Template } from './template';

const LONGEST_RESOURCE = Math.max(...RESOURCES.map(({ name }) => name.length));

/** Rewrites the whole header, so that it ends up closed and with the right number of brackets. */
export function completeHeader(request: CompletionRequest, header: Header): Completion[] {
  const { keys, start } = header;
  const { offset, file } = request;
  const inner = keys.slice(0, -1).find((key) => offset <= key.end);
  if (inner) return offset < inner.start ? [] : innerNames(request, keys.slice(0, keys.indexOf(inner)), inner);
  const last = keys.at(-1);
  const end = header.closed ? header.end : Math.max(offset, last?.text ? last.end : offset);
  const typed = file.text.slice(start, Math.min(offset, (last?.start ?? offset) + (last?.quote.length ?? 0)));
  const parent = namesOf(keys.slice(0, -1));
  return openTables(request, parent, header)
    .filter(({ key }) => !header.array || key.value.type === 'tables')
    .map(({ name, key, header: text, measured }) => ({
      label: name,
      kind: 'table',
      start,
      end,
      text,
      filterText: typed + (parent.length > 0 ? key.name : aligned(name)),
      detail: measured ? 'in the results' : undefined,
      documentation: explainKey(key),
    }));
}

/**
 * An editor ranks a match higher the earlier it starts, so `budg` would put `io.budgets` first. With the second parts
 * of all names aligned they tie, and our order decides.
 */
function aligned(name: string): string {
  return name.replace(/^\w+\./, (resource) => resource.padEnd(LONGEST_RESOURCE + 1, '.'));
}

function innerNames({ kind }: CompletionRequest, parent: readonly Word[], word: Word): Completion[] {
  return (tableAt(kind, namesOf(parent))?.keys ?? [])
    .filter(({ value }) => tableOf(value))
    .map((key) => replacing(word, [key.name], { label: key.name, kind: 'table', documentation: explainKey(key) }));
}

const SECTION_KEYS = ['judged', 'fail_check', 'min_percent_change', 'metrics'];

/** Whole sections and budgets, or in `benchmarks.toml` a whole benchmark. */
export function tableSnippets(request: CompletionRequest, word: Word): Completion[] {
  const lineEnd = lineBreakOf(request.file.text);
  const snippet = (label: string, lines: readonly Template[], detail: string, documentation?: string) => {
    const template = lines.flatMap((line, index) => (index > 0 ? [lineEnd, ...line] : line));
    return replacing(word, template, { label, kind: 'snippet', detail, documentation, filterText: aligned(label) });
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
    if (table?.role === 'override')
      return snippet(name, [[header], ...overrideLines(table)], 'settings for some entries', explainKey(key));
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

function overrideLines({ resource }: TableSpec): Template[] {
  const section = resource?.sections[0];
  const threshold = stop(String(2 * (section?.defaults.minPercentChange ?? 0)));
  return [
    ['match = "', stop(), '"'],
    [`${section?.family} = { min_percent_change = `, threshold, ' }'],
  ];
}

function unusedName({ file }: CompletionRequest): string {
  const used = new Set(file.blocks.map(({ header }) => header?.keys[0]?.text));
  let name = 'default';
  for (let number = 2; used.has(name); number++) name = `benchmark-${number}`;
  return name;
}

interface OpenTable {
  readonly name: string;
  readonly key: KeySpec;
  /** With its brackets. */
  readonly header: string;
  readonly measured: boolean;
}

/** The tables under `parent` that a new header may still name, with those of resources in use first. */
function openTables(request: CompletionRequest, parent: readonly string[], typing?: Header): OpenTable[] {
  const children = (path: readonly string[]) =>
    (tableAt(request.kind, path)?.keys ?? [])
      .filter(({ value }) => value.type !== 'quantity' && tableOf(value))
      .map((key) => ({ key, path: [...path, key.name] }));
  const paths = children(parent).flatMap((child) => (parent.length > 0 ? [child] : [child, ...children(child.path)]));
  const isWritten = writtenTables(request, typing);
  const measuredIds = new Set(request.results.flatMap(({ sections }) => sections.map(({ id }) => id)));
  const resourcesWritten = new Set(
    request.file.blocks.flatMap(({ header }) => (header && header !== typing ? namesOf(header.keys).slice(0, 1) : [])),
  );
  // With nothing else to go by, a gate is likelier to want one of its own resources than one of hotpath's.
  const rank = ({ name, measured }: OpenTable) => {
    const [resource = ''] = name.split('.');
    return (
      4 * Number(measured) +
      2 * Number(resourcesWritten.has(resource)) +
      Number(findResource(resource)?.dialect === request.kind)
    );
  };
  return paths
    .map(({ key, path }): OpenTable => {
      const name = writeKey(path);
      const { section, resource } = tableOf(key.value) ?? {};
      const measured = (section ? [section] : (resource?.sections ?? [])).some(({ id }) => measuredIds.has(id));
      return { name, key, measured, header: key.value.type === 'tables' ? `[[${name}]]` : `[${name}]` };
    })
    .filter(({ name }) => !isWritten(name))
    .sort((first, second) => rank(second) - rank(first));
}

/** TOML lets a table be written once, by a header or by dotted keys, and lets nothing be added to an inline one. */
function writtenTables({ file, offset }: CompletionRequest, typing?: Header): (name: string) => boolean {
  const written = new Set<string>();
  const sealed: string[] = [];
  for (const { header, pairs } of file.blocks) {
    if (header && header === typing) continue;
    const table = namesOf(header?.keys);
    if (header?.array) {
      // Each `[[name]]` starts afresh, so only the one above the cursor counts.
      const prefix = `${writeKey(table)}.`;
      if (header.start > offset) continue;
      for (const name of written) if (name.startsWith(prefix)) written.delete(name);
    } else {
      written.add(writeKey(table));
    }
    for (const { keys, value } of pairs) {
      if (!value) continue;
      const path = [...table, ...namesOf(keys)];
      // No table of the grammar is deeper than three names.
      for (const length of [1, 2, 3]) if (length > table.length) written.add(writeKey(path.slice(0, length)));
      if (path.length === 1) sealed.push(`${writeKey(path)}.`);
    }
  }
  return (name) => written.has(name) || sealed.some((prefix) => name.startsWith(prefix));
}
