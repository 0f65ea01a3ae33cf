import type { Extent, Fold } from './model';
import { sketch } from './syntax/sketch';
import type { Value } from './syntax/tree';

/** Tables, values that span lines, and runs of comment lines. */
export function folding(text: string): Fold[] {
  const { blocks, comments } = sketch(text);
  const regions = blocks.flatMap(({ header, pairs }): Extent[] => [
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

function containers(value: Value | undefined): Extent[] {
  if (!value) return [];
  if (value.kind === 'word') return [value];
  const inner = value.kind === 'list' ? value.items : value.pairs.map((pair) => pair.value);
  return [value, ...inner.flatMap(containers)];
}

function commentRuns(text: string, comments: readonly Extent[]): Extent[] {
  const runs: { start: number; end: number }[] = [];
  for (const { start, end } of comments) {
    if (text.slice(text.lastIndexOf('\n', start) + 1, start).trim() !== '') continue;
    const run = runs.at(-1);
    if (run && /^\r?\n[ \t]*$/.test(text.slice(run.end, start))) run.end = end;
    else runs.push({ start, end });
  }
  return runs;
}
