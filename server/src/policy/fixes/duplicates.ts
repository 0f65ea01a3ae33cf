import { shown } from '../../common/wording';
import { applyChanges, type Editable, insertion, replacement } from '../edits/change';
import { appendItems, linesAfter } from '../edits/layout';
import { removePair } from '../edits/remove';
import type { Span } from '../model';
import type { Proposal } from '../problems';
import { parseTolerant } from '../tolerant/parse';
import { type Header, mentionsIn, namesOf, type Word } from '../tolerant/tree';
import { lineBreakOf, lineEnd, lineStart, nextLine } from '../toml/lines';
import { readToml } from '../toml/read';
import { endOf, type Node, nodeAt, type TableEntry } from '../toml/tree';
import { writeKey, writeString } from '../toml/write';

/** What can be done about a statement that defines a key or a table again. */
export function resolveDuplicate(file: Editable, statement: Span): Proposal[] {
  const tolerant = parseTolerant(file.text);
  const block = tolerant.blocks.find(({ header }) => header?.start === statement.start);
  if (block?.header) return repeatedTable(file, block.header, block.pairs.at(-1)?.end ?? block.header.end);
  const keys = mentionsIn(tolerant).flatMap(({ role, word }) =>
    role === 'key' && word.start >= statement.start && word.end <= statement.end ? word : [],
  );
  const percentiles = quotedPercentiles(file, statement);
  if (percentiles.length > 0) return percentiles;
  // A list of hundreds of keys would otherwise be parsed once for each.
  for (const key of keys.slice(0, 16).reverse()) {
    const proposals = repeatedKey(file, key);
    if (proposals.length > 0) return proposals;
  }
  return [];
}

/** Beside `p99`, TOML reads `p99.9` as a second definition of it. */
function quotedPercentiles({ text }: Editable, { start, end }: Span): Proposal[] {
  const edits = [...text.slice(start, end).matchAll(/#.*|(\b\w*p\d+\.\d+)(?=\s*=)/g)].flatMap(({ 1: name, index }) =>
    name ? replacement({ start: start + index, end: start + index + name.length }, writeString(name)) : [],
  );
  return edits.length > 0 ? [{ edits }] : [];
}

function repeatedTable(file: Editable, header: Header, end: number): Proposal[] {
  const { text, tree } = file;
  const path = namesOf(header.keys);
  const first = nodeAt(tree, path);
  if (first?.kind === 'array' && first.form === 'headers')
    return [{ edits: [replacement(header, `[[${writeKey(path)}]]`)] }];
  if (first?.kind !== 'table' || first.form !== 'header') return [];
  const comment = text.slice(header.end, lineEnd(text, header.end)).trim();
  const body = text.slice(lineEnd(text, header.end), lineEnd(text, end)).split(lineBreakOf(text)).slice(1);
  const edits = [
    linesAfter(text, endOf(first.block), comment ? [comment, ...body] : body),
    replacement({ start: lineStart(text, header.start), end: nextLine(text, end) }, ''),
  ];
  return [{ title: `Merge it into the table on line ${first.span.line}`, edits }];
}

/** Under another name of the same length the key parses, and every offset holds for the real text too. */
function repeatedKey({ text }: Editable, key: Word): Proposal[] {
  const alias = '-'.repeat(key.end - key.start);
  const renamed = applyChanges(text, [replacement(key, alias)]);
  const file = { text, tree: readToml(renamed).tree };
  const table = tablesIn(file.tree.root).find((entries) => entries.has(alias));
  const [earlier, later] = [table?.get(key.text), table?.get(alias)];
  const [first, second] = [earlier?.pairs[0], later?.pairs[0]];
  if (!earlier || !later || !first || !second) return [];
  const source = ({ span }: Node) => text.slice(span.start, span.end);
  const name = shown(key.text);
  if (source(first.value) === source(second.value)) {
    return [{ title: `Remove the repeated ${name}`, edits: removePair(file, second) }];
  }
  const merged: Proposal[] = [];
  if (earlier.value.kind === 'array' && later.value.kind === 'array') {
    const listed = earlier.value.items.map(source);
    const items = later.value.items.map(source).filter((item) => !listed.includes(item));
    const edits = [...(items.length > 0 ? appendItems(file, earlier.value, items) : []), ...removePair(file, second)];
    merged.push({ title: `Merge it into the ${name} on line ${first.span.line}`, edits, lossy: true });
  }
  const { block } = second;
  if (key.text === 'match' && block.form === 'header') {
    const header = lineBreakOf(text) + text.slice(block.span.start, block.span.end) + lineBreakOf(text);
    merged.push({
      title: 'Start a new rule here',
      edits: [insertion(lineStart(text, key.start), header)],
      lossy: true,
    });
  }
  return [
    ...merged,
    {
      title: `Keep this ${name}, and remove the one on line ${first.span.line}`,
      edits: removePair(file, first),
      lossy: true,
    },
    {
      title: `Remove this ${name}, and keep the one on line ${first.span.line}`,
      edits: removePair(file, second),
      lossy: true,
    },
  ];
}

function tablesIn(node: Node): ReadonlyMap<string, TableEntry>[] {
  if (node.kind === 'array') return node.items.flatMap(tablesIn);
  if (node.kind !== 'table') return [];
  return [node.entries, ...[...node.entries.values()].flatMap(({ value }) => tablesIn(value))];
}
