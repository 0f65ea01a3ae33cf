import { judge } from '../../server/src/judge/judge';
import type { Judgement } from '../../server/src/judge/model';
import type { Dialect } from '../../server/src/policy/catalogue';
import type { Policy } from '../../server/src/policy/model';
import { parsePolicy } from '../../server/src/policy/parse';
import { renderJson } from '../../server/src/render/json';
import type { Report } from '../../server/src/render/report';
import type { Comparison, Outcome } from '../../server/src/results/comparison';
import type { Entry, Run, Table } from '../../server/src/results/model';
import { pairRuns } from '../../server/src/results/pair';
import { readHotpathReport } from '../../server/src/tools/hotpath/report';
import { readSavedComparison } from '../../server/src/tools/saved-comparison/read';

type Fields = Record<string, unknown>;

export function policyOf(text: string, dialect: Dialect = 'policy'): Policy {
  const { policy, problems } = parsePolicy(text, { dialect });
  if (!policy)
    throw new Error(`The test's ${dialect} is invalid: ${problems.map(({ message }) => message).join('; ')}`);
  return policy;
}

/** A section of a written hotpath report. */
export function listing(data: readonly Fields[], more: Fields = {}): Fields {
  return { percentiles: [95], data, included_count: data.length, total_count: data.length, ...more };
}

/** A function's row in which every metric has one value. */
export function fn(name: string, value: string, more: Fields = {}): Fields {
  return { name, calls: 10, avg: value, p95: value, total: value, percent_total: '10.00%', ...more };
}

/** A report of function allocations, from bytes by name or from whole rows. */
export function allocations(rows: Record<string, number> | readonly Fields[], more: Fields = {}): Fields {
  const data = Array.isArray(rows) ? rows : Object.entries(rows).map(([name, bytes]) => fn(name, `${bytes} B`));
  return { type: 'hotpath_report', functions_alloc: listing(data, { profiling_mode: 'alloc-bytes', ...more }) };
}

/** Judges written hotpath reports. The last is head. */
export function judged(policy: string, ...reports: Fields[]): Judgement {
  return judgedRuns(policyOf(policy), ...reports.map(readHotpathReport));
}

export function judgedRuns(policy: Policy | undefined, ...runs: Run[]): Judgement {
  const head = runs.at(-1);
  if (!head) throw new Error('A test needs a head run.');
  return judge(pairRuns(head, runs.slice(0, -1)), policy);
}

export function gated(gate: string, ...runs: Run[]): Judgement {
  return judgedRuns(policyOf(gate, 'gate'), ...runs);
}

/** Every hand-made run is built here: from entries by section, or from whole tables. */
export function runOf(
  tool: string,
  sections: Record<string, readonly Entry[]> | readonly Table[],
  more: Partial<Run> = {},
): Run {
  const tables = Array.isArray(sections)
    ? sections
    : Object.entries(sections).map(([section, entries]) => ({ section, entries }));
  return { kind: 'run', tool, format: tool, tables, conditions: {}, notices: [], ...more };
}

/** A benchmark's mean time with its confidence bounds. */
export function timed(key: string, avg: number, low = avg, high = avg, more: Partial<Entry> = {}): Entry {
  const bounds = { avg: [low, high], ops_per_sec: [1e9 / high, 1e9 / low] } as const;
  return { key, count: 10, metrics: { avg, ops_per_sec: 1e9 / avg }, bounds, ...more };
}

/** Each row's outcome by key, in the first section or the one named. */
export function outcomes({ sections }: Judgement, id?: string): Record<string, Outcome> {
  const section = id ? sections.find(({ rules }) => rules.spec.id === id) : sections[0];
  return Object.fromEntries(section?.rows.map(({ pair, outcome }) => [pair.key, outcome]) ?? []);
}

export function problemsOf({ problems }: Judgement): string[] {
  return problems.map(({ message }) => message);
}

export function reportOf(judgement: Judgement, more: Partial<Report> = {}): Report {
  return {
    judgement,
    benchmark: 'default',
    files: ['base.json', 'head.json'],
    rows: 'findings',
    precise: false,
    ...more,
  };
}

/** Our own JSON for a judgement, as a script would see it. */
export function bodyOf(judgement: Judgement, more: Partial<Report> = {}) {
  return JSON.parse(JSON.stringify(renderJson(reportOf(judgement, more))));
}

export function savedAndLoaded(judgement: Judgement, rows: Report['rows']): Comparison {
  return readSavedComparison(bodyOf(judgement, { rows }));
}

/** The body that hotpath's service would send for the same judgement: display strings, and nothing of ours. */
export function asFromCloud(judgement: Judgement, rows: Report['rows']): Comparison {
  const { lens: _, problems: __, ...body } = bodyOf(judgement, { rows });
  for (const finding of body.budgets.findings) finding.lens = undefined;
  return readSavedComparison(body);
}
