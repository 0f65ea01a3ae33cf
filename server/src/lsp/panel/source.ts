import type { Detail } from '../../protocol/panel';
import { latestEntry } from '../../results/pair';
import { targetOf } from '../../source/target';
import { labelOf } from '../../workspace/paths';
import type { Benchmark, Session, Whereabouts } from '../session';
import type { Row } from './rows';

const EXCERPT_LINES = 16;
const LINE_LENGTH = 240;

export async function locateRow(session: Session, benchmark: Benchmark, row: Row): Promise<Whereabouts> {
  const resource = row.kind === 'entry' ? row.spec.resource : row.check.resource;
  const entry = row.kind === 'entry' ? latestEntry(row.pair) : row.check.entity;
  const target = entry && targetOf(resource, entry);
  const [found] = target ? await session.locateAll(benchmark, [target]) : [];
  return found ?? { reason: 'The rule matches no entry.' };
}

/** The start of the row's definition as it now reads, or why there is none. */
export async function sourceOf(session: Session, benchmark: Benchmark, row: Row): Promise<Detail['source']> {
  const found = await locateRow(session, benchmark, row);
  if (!found.place) return { missing: `Not located. ${found.reason}` };
  const { path, range, extent, changed } = found.place;
  // Long attributes must not push the name out of the excerpt.
  const first = Math.max(extent.start.line, range.start.line - 3);
  const last = Math.min(extent.end.line, first + EXCERPT_LINES - 1);
  const lines = (session.textOf(path) ?? '').split(/\r\n?|\n/, last + 1).slice(first);
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length));
  return {
    place: `${labelOf(benchmark.root, path)}:${range.start.line + 1}`,
    firstLine: first + 1,
    nameLine: range.start.line + 1,
    lines: lines.map((line) =>
      line.length > LINE_LENGTH ? `${line.slice(indent, LINE_LENGTH)}…` : line.slice(indent),
    ),
    cut: last < extent.end.line,
    note: changed ? 'has changed since it was measured.' : undefined,
  };
}
