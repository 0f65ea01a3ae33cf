import type { Files } from './lsp-workspace';

export const POLICY = 'hotpath/policy.toml';
export const SOURCE = 'src/lib.rs';
export const BASE = 'hotpath/base.json';
export const HEAD = 'hotpath/head.json';

export const POLICY_TEXT = `pr_check = "fail"

# Allocations decide the check.
[functions.alloc]
judged = true
fail_check = true
min_percent_change = 20
metrics = ["avg"]
`;

export const SOURCE_TEXT = `pub fn price() -> u32 {
    1
}

pub fn render() -> u32 {
    2
}

pub fn parse() -> u32 {
    3
}
`;

/** Bytes allocated in each call, by function. A name without `::` is a function of src/lib.rs. */
export type Allocations = Readonly<Record<string, number>>;

export const BEFORE: Allocations = { price: 100, render: 100, parse: 100 };
export const AFTER: Allocations = { price: 150, render: 110, parse: 100 };

/** A written hotpath report, with only what the tests need. */
export function report(allocations: Allocations, meta: object = {}): string {
  const data = Object.entries(allocations).map(([name, bytes], index) => ({
    id: index + 1,
    name: name.includes('::') ? name : `shop::${name}`,
    calls: 1000,
    avg: `${bytes} B`,
    p95: `${bytes} B`,
    total: `${bytes * 1000} B`,
    percent_total: '25.00%',
    location: name.includes('::') ? undefined : { file: SOURCE, line: 1 + 4 * index, column: 8 },
  }));
  return JSON.stringify({
    type: 'hotpath_report',
    version: '0.30.3',
    meta: { rustc: '1.95.0', os: 'linux-x86_64', ...meta },
    functions_alloc: { profiling_mode: 'alloc-bytes', caller_name: 'shop::main', percentiles: [95], data },
  });
}

/** A crate in which `price` regressed by 50% and `render` by 10%, under a threshold of 20. */
export function shop(changes: Files = {}): Files {
  return {
    'Cargo.toml': '[package]\nname = "shop"\nversion = "0.1.0"\n',
    [SOURCE]: SOURCE_TEXT,
    [POLICY]: POLICY_TEXT,
    [BASE]: report(BEFORE),
    [HEAD]: report(AFTER),
    ...changes,
  };
}

export function without(files: Files, ...names: string[]): Files {
  return Object.fromEntries(Object.entries(files).filter(([name]) => !names.includes(name)));
}

export function crlf(text: string): string {
  return text.replaceAll('\n', '\r\n');
}

/** What `hotpath cloud diff` prints by default: the regressions at a threshold of 20, and no other row. */
export function recordedComparison(regressed: Allocations): string {
  const rows = Object.entries(regressed).map(([name, bytes], index) => ({
    key: `shop::${name}`,
    name: `shop::${name}`,
    location: { file: SOURCE, line: 1 + 4 * index, column: 8 },
    presence: 'both',
    outcome: 'regression',
    cells: [
      { column: 'calls', unit: 'calls', base: '1000', head: '1000', change_percent: 0, role: 'volume' },
      { column: 'avg', unit: 'bytes', base: '100 B', head: `${bytes} B`, change_percent: bytes - 100, crossed: 'up' },
      { column: 'percent_total', unit: 'percent', base: '25.00%', head: '25.00%', change_percent: 0, role: 'floor' },
    ],
  }));
  const quiet = { ignored: 0, below_floor: 0, added: 0, removed: 0, too_few_calls: 0, improvements: 0, unchanged: 0 };
  const counts = { ...quiet, regressions: rows.length };
  const coverage = { included: rows.length, total: rows.length };
  const family = { name: 'alloc', judged: true, min_percent_change: 20, metrics: ['avg'], counts };
  const section = { resource: 'functions', kind: 'alloc', mode: 'alloc-bytes', family, rows };
  return JSON.stringify({
    benchmark: 'default',
    head: {},
    base: { report: {}, branch_point: true },
    rows: 'findings',
    verdict: { judged: true, regressed: true, regressions: rows.length, improvements: 0, budgets_broken: 0 },
    budgets: { rules: 0, broken: 0, findings: [], notes: [] },
    result: {
      status: 'compared',
      sections: [{ ...section, base_coverage: coverage, head_coverage: coverage }],
      skipped: [],
      notes: [],
    },
  });
}

/** Readings in the custom format, which a gate judges and which have no source. */
export function readings(values: Readonly<Record<string, number>>): string {
  return JSON.stringify(Object.entries(values).map(([name, value]) => ({ name, unit: 'bytes', value })));
}
