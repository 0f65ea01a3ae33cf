import { BENCHMARK_NAME_RULE } from '../../common/benchmark-name';
import { alternatives, shown } from '../../common/wording';
import { findMetric, resourceOf, type SectionSpec } from '../catalogue';
import { findKey, keyAt, type TableSpec, tableAt } from '../keys';
import type { Span } from '../model';
import { type ProblemDetail, shownPath } from '../problems';
import { nodeAt, type Path, type TableEntry } from '../toml/tree';
import { type Context, GATE_FILE, report } from './context';
import { didYouMean, nearest } from './spelling';

/** Reports a key that its table does not take, wherever it is written. Gives the keys that were probably meant. */
export function reportUnknownKey(context: Context, table: TableSpec, entry: TableEntry, path: Path): string[] {
  const { name } = entry;
  const mark = (message: string, detail: ProblemDetail, severity = context.unknownKeys) => {
    for (const span of entry.keySpans) report(context, span, message, detail, severity);
  };
  if (table.role === 'limits' && table.section) {
    const homes = homesOf(context, entry, path);
    if (homes.length === 0) reportUnknownMetric(context, table.section, name, entry.keySpans[0], path);
    else mark(`${shown(name)} is not a metric; ${whereTo(homes)}`, { code: 'misplaced-key', path, homes }, 'error');
    return [];
  }
  if (context.kind === 'benchmarks' && table.role === 'top') {
    mark(`${shown(name)} cannot name a benchmark: ${BENCHMARK_NAME_RULE}`, { code: 'bad-name' });
    return [];
  }
  const names = table.keys.map((key) => key.name);
  const unknown = `unknown field ${shown(name)}, expected one of ${names.map(shown).join(', ')}`;
  if (context.kind === 'policy' && keyAt('gate', path)) {
    mark(`unknown field ${shown(name)}; ${GATE_FILE}`, { code: 'gate-only', path }, 'error');
    return [];
  }
  const homes = homesOf(context, entry, path);
  if (homes.length > 0) {
    // A top-level key below a header is a slip in TOML, and never a sign of a newer grammar.
    const severity = homes[0]?.length === 0 ? 'error' : context.unknownKeys;
    mark(`${unknown}; ${whereTo(homes)}`, { code: 'misplaced-key', path, homes }, severity);
    return [];
  }
  const suggestions = nearest(name, names);
  mark(unknown + didYouMean(suggestions), { code: 'unknown-key', path, suggestions });
  return suggestions;
}

function whereTo(homes: readonly Path[]): string {
  if (homes[0]?.length === 0) return 'it belongs at the top of the file, before the first table';
  return `it belongs in ${alternatives(homes.map(shownPath))}`;
}

/** The nearest tables that take the key: one around this table, or else those within its budget or resource. */
function homesOf(context: Context, entry: TableEntry, path: Path): Path[] {
  if (context.kind === 'benchmarks' || entry.value.kind === 'table') return [];
  const here = path.slice(0, -1);
  const takes = (table: TableSpec | undefined) => {
    const key = table && findKey(table, entry.name);
    return key !== undefined && key.value.type !== 'table' && key.value.type !== 'tables';
  };
  const specAt = (at: Path) => tableAt(context.kind, at);
  for (let length = here.length - 1; length >= 0; length--) {
    if (takes(specAt(here.slice(0, length)))) return [here.slice(0, length)];
  }
  const within = (at: Path): Path[] => {
    const tables = specAt(at)?.keys.filter((key) => key.value.type === 'table') ?? [];
    return tables.map((key) => [...at, key.name]).flatMap((inner) => (takes(specAt(inner)) ? [inner] : within(inner)));
  };
  const own = within(here);
  const homes = own.length > 0 ? own : within(here.slice(0, 1));
  // Moving a key into a section that is not written would switch that section on.
  const written = homes.filter((home) => nodeAt(context.tree, home));
  const isLimit = homes.some((home) => {
    const section = specAt(home)?.section;
    return section && findMetric(section, entry.name);
  });
  return written.length > 0 && !isLimit ? written : homes;
}

/** Reports a name that the section does not measure, in `metrics` or as a limit's key. */
export function reportUnknownMetric(
  context: Context,
  section: SectionSpec,
  name: string,
  span: Span,
  path: Path,
): void {
  const suggestions = suggestMetrics(section, name);
  const names = section.metrics.map((metric) => shown(metric.name.replace(/P$/, 'p95'))).join(', ');
  const percentiles = section.metrics.some((metric) => metric.name.endsWith('P')) ? ', or another percentile' : '';
  const { countKey } = resourceOf(section);
  const counter = name === countKey ? `; a budget's \`${countKey} = { min, max }\` bounds the amount of work` : '';
  const advice = didYouMean(suggestions) || counter;
  const message = `unknown metric ${shown(name)} for \`${section.id}\`, expected one of ${names}${percentiles}${advice}`;
  report(context, span, message, { code: 'unknown-metric', path, suggestions });
}

function suggestMetrics(section: SectionSpec, name: string): string[] {
  // Covers `p95.0`, `P95`, `p095`, `p99_9`, k6's `p(95)` and a bare `95`.
  const [, prefix = '', digits] = /^([a-z_]*?_)?p?\(?(\d*[._,]?\d+)\)?$/.exec(name.slice(0, 64).toLowerCase()) ?? [];
  const percentile = `p${Number((digits ?? /\d+(?:\.\d+)?/.exec(name)?.[0] ?? '50').replace(/[_,]/, '.'))}`;
  const names = section.metrics.map((metric) => metric.name.replace(/P$/, percentile));
  const known = names.filter((candidate) => findMetric(section, candidate));
  if (digits === undefined) return nearest(name, known);
  return nearest(
    prefix + percentile,
    known.filter((candidate) => candidate.endsWith(percentile)),
  );
}
