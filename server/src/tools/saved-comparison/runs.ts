import { findMetric, findSection, resourceOf, type SectionSpec, type Unit } from '../../policy/catalogue';
import { at, textOf } from '../../results/input/json';
import { unitIn } from '../../results/metric-value';
import type { Entry, Run, RunTotals, Table } from '../../results/model';
import { locationOf } from '../hotpath/entry-list';
import { Measures, parseValue } from '../hotpath/values';
import type { SavedComparison, SavedRow, SavedSection } from './schema';

type Side = 'base' | 'head';

/** One side as far as a saved comparison's display strings show it. */
export function runFromSaved(saved: SavedComparison, json: unknown, side: Side): Run {
  const summary = side === 'head' ? at(json, 'head') : at(json, 'base', 'report');
  const tables = (saved.result.sections ?? []).flatMap((section) => {
    const spec = findSection(sectionId(section));
    return spec ? [tableOf(spec, section, side)] : [];
  });
  return {
    kind: 'run',
    tool: 'hotpath',
    format: 'hotpath-comparison',
    tables,
    notices: [],
    conditions: { toolVersion: textOf(at(summary, 'hotpath_version')) },
    benchmark: saved.benchmark ?? undefined,
    commit: textOf(at(summary, 'commit_sha')),
    createdAt: textOf(at(summary, 'created_at')),
    totals: totalsOf(at(json, 'result', 'totals'), side),
  };
}

export function sectionId(section: SavedSection): string {
  return `${section.resource}.${section.family.name}`;
}

export function keyOf(row: { key?: string | null; name?: string | null }): string {
  return row.key ?? row.name ?? '';
}

function tableOf(spec: SectionSpec, section: SavedSection, side: Side): Table {
  const rows = section.rows ?? [];
  const counted =
    spec.family === 'alloc' &&
    rows.some((row) =>
      row.cells?.some(({ column, unit }) => unit === 'count' && findMetric(spec, column)?.unit === 'bytes'),
    );
  const table: Table = {
    section: spec.id,
    entries: [],
    mode: section.mode ?? (counted ? 'alloc-count' : undefined),
    coverage: section[`${side}_coverage`] ?? undefined,
  };
  const absent = side === 'base' ? 'added' : 'removed';
  const present = rows.filter((row) => (row.presence ?? row.outcome) !== absent);
  return { ...table, entries: present.map((row) => entryOf(spec, table, row, side)) };
}

function entryOf(spec: SectionSpec, table: Table, row: SavedRow, side: Side): Entry {
  const measures = new Measures();
  let count: number | undefined;
  let share: number | undefined;
  for (const cell of row.cells ?? []) {
    const metric = findMetric(spec, cell.column);
    const written = cell[side];
    if (metric)
      measures.add(
        cell.column,
        metric.plainLimit && !written?.endsWith('B') ? 'number' : unitIn(metric, table),
        written,
      );
    else if (cell.role === 'floor' || cell.column === 'percent_total') share = readable(written, 'percent');
    else if (cell.role === 'volume' || cell.column === resourceOf(spec).countKey) count = readable(written, 'calls');
  }
  // A column that hotpath could not read has no cell, and the file does not say on which side.
  for (const column of row.unreadable ?? []) measures.addUnreadable(column);
  const { metrics, rounding, unreadable, blank } = measures;
  return { key: keyOf(row), count, share, metrics, rounding, unreadable, blank, location: locationOf(row.location) };
}

function totalsOf(totals: unknown, side: Side): RunTotals {
  return {
    elapsed: readable(at(totals, 'elapsed', side), 'duration'),
    allocated: readable(at(totals, 'allocated', side), 'bytes'),
    peak_rss: readable(at(totals, 'peak_rss', side), 'bytes'),
  };
}

function readable(written: unknown, unit: Unit): number | undefined {
  const value = parseValue(written, unit);
  return Number.isNaN(value) ? undefined : value;
}
