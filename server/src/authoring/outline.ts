import type { Span } from '../common/span';
import { parseTolerant } from '../policy/tolerant/parse';
import { type KeyValue, namesOf, type Value } from '../policy/tolerant/tree';
import type { Fold, OutlineItem } from './model';

const DETAIL_LENGTH = 60;

/** Top-level keys, then each table with its keys. A budget is told from the others by its pattern. */
export function outline(text: string): OutlineItem[] {
  return parseTolerant(text).blocks.flatMap(({ header, pairs }): OutlineItem[] => {
    const children = keyItems(text, pairs);
    const name = namesOf(header?.keys).join('.');
    if (!header || name.trim() === '') return children;
    const { start, end } = header;
    const kind = header.array ? 'array' : 'table';
    const detail = header.array ? patternOf(pairs) : undefined;
    return [{ name, detail, kind, start, end: pairs.at(-1)?.end ?? end, selection: { start, end }, children }];
  });
}

function keyItems(text: string, pairs: readonly KeyValue[]): OutlineItem[] {
  return pairs.flatMap(({ keys, value, start, end }): OutlineItem[] => {
    const name = namesOf(keys).join('.');
    if (!value || name.trim() === '') return [];
    const selection = { start, end: keys.at(-1)?.end ?? start };
    const detail = shortened(text.slice(value.start, value.end));
    return [{ name, detail, kind: 'key', start, end, selection, children: innerItems(text, value) }];
  });
}

function innerItems(text: string, value: Value): OutlineItem[] {
  if (value.kind !== 'list') return value.kind === 'inline' ? keyItems(text, value.pairs) : [];
  return value.items.flatMap((item, index): OutlineItem[] => {
    if (item.kind !== 'inline') return [];
    const { start, end, pairs } = item;
    const name = patternOf(pairs) || String(index + 1);
    return [{ name, kind: 'table', start, end, selection: { start, end }, children: keyItems(text, pairs) }];
  });
}

function patternOf(pairs: readonly KeyValue[]): string | undefined {
  const value = pairs.find(({ keys }) => keys[0]?.text === 'match')?.value;
  return value?.kind === 'word' ? shortened(value.text) : undefined;
}

function shortened(text: string): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > DETAIL_LENGTH ? `${line.slice(0, DETAIL_LENGTH - 1)}…` : line;
}

/** Tables, values that span lines, and runs of comment lines. */
export function folding(text: string): Fold[] {
  const { blocks, comments } = parseTolerant(text);
  const regions = blocks.flatMap(({ header, pairs }): Span[] => [
    ...(header ? [{ start: header.start, end: pairs.at(-1)?.end ?? header.end }] : []),
    ...pairs.flatMap(({ value }) => containers(value)),
  ]);
  return [
    ...regions.map(({ start, end }): Fold => ({ start, end, kind: 'region' })),
    ...commentRuns(text, comments).map((run): Fold => ({ ...run, kind: 'comment' })),
  ]
    .filter(({ start, end }) => text.slice(start, end).includes('\n'))
    .sort((first, second) => first.start - second.start);
}

function containers(value: Value | undefined): Span[] {
  if (!value) return [];
  if (value.kind === 'word') return [value];
  const inner = value.kind === 'list' ? value.items : value.pairs.map((pair) => pair.value);
  return [value, ...inner.flatMap(containers)];
}

function commentRuns(text: string, comments: readonly Span[]): Span[] {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of comments) {
    if (text.slice(text.lastIndexOf('\n', start) + 1, start).trim() !== '') continue;
    const run = runs.at(-1);
    if (run && /^\r?\n[ \t]*$/.test(text.slice(run.end, start))) run.end = end;
    else runs.push({ start, end });
  }
  return runs;
}
