import { messagesOf } from '../common/notice';
import { counted } from '../common/wording';
import { findMetric, findSection, inCatalogueOrder } from '../policy/catalogue';
import { formatValue } from '../policy/units';
import { unitIn } from '../results/metric-value';
import type { Interval, Run, Table } from '../results/model';
import { storedNotices } from '../results/stored/notices';
import { blocksText, figure, name, noticeLines, plainTable } from './terminal';

interface InspectedEntry {
  readonly resource: string;
  readonly key: string;
  count?: number;
  readonly metrics: Record<string, number>;
  readonly bounds: Record<string, Interval>;
}

/** What was read from a result, with the sections of each entry brought together. */
export function inspectionOf(run: Run): object {
  const entries = new Map<string, InspectedEntry>();
  const notes = [...messagesOf(run.notices, 'note'), ...messagesOf(run.notices, 'warning')];
  for (const table of run.tables) {
    const { resource = '', family } = findSection(table.section) ?? {};
    if (table.mode === 'alloc-count') notes.push(`${table.section} holds numbers of allocations, not bytes.`);
    for (const { key, count, metrics, bounds } of table.entries) {
      const entry = entries.get(`${resource}\n${key}`) ?? { resource, key, count, metrics: {}, bounds: {} };
      entries.set(`${resource}\n${key}`, entry);
      entry.count ??= count;
      for (const [name, value] of Object.entries(metrics)) entry.metrics[`${family}.${name}`] = value;
      for (const [name, interval] of Object.entries(bounds ?? {})) entry.bounds[`${family}.${name}`] = interval;
    }
  }
  return {
    format: run.format,
    conditions: run.conditions,
    entries: [...entries.values()],
    notes,
    problems: problemsOf(run),
  };
}

export function inspectionText(run: Run): string {
  const stated = Object.entries({ format: run.format, ...run.conditions }).filter(([, value]) => value !== undefined);
  return blocksText([
    stated.map(([name, value]) => `${name.padEnd(13)}${value}`),
    ...run.tables.map(tableLines),
    [
      ...noticeLines(run.notices.filter(({ severity }) => severity !== 'problem')),
      ...problemsOf(run).map(({ message }) => `problem: ${message}`),
    ],
  ]);
}

function problemsOf(run: Run): { key: string; message: string }[] {
  const unreadable = run.tables.flatMap(({ section, entries }) =>
    entries.flatMap(({ key, unreadable = [] }) =>
      unreadable.map((metric) => ({ key, message: `${section}: \`${metric}\` of \`${key}\` cannot be read.` })),
    ),
  );
  return [...storedNotices(run.notices).problems.map(({ key, message }) => ({ key, message })), ...unreadable];
}

function tableLines(table: Table): string[] {
  const spec = findSection(table.section);
  const held = new Set(table.entries.flatMap(({ metrics }) => Object.keys(metrics)));
  const names = spec ? inCatalogueOrder(spec, held) : [];
  const columns = [name('Name'), ...['count', ...names].map(figure)];
  const rows = table.entries.map((entry) => [
    entry.key,
    entry.count?.toString() ?? '',
    ...names.map((each) => {
      const [value, metric] = [entry.metrics[each], spec && findMetric(spec, each)];
      return value === undefined || !metric ? '-' : formatValue(value, unitIn(metric, table, entry));
    }),
  ]);

  return [`${table.section}  ${counted(rows.length, 'entry')}`, ...plainTable(columns, rows)];
}
