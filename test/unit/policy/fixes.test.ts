import { expect, it } from 'vitest';
import { applyChanges } from '../../../server/src/policy/edits';
import type { FileKind } from '../../../server/src/policy/file-kind';
import { fixesFor } from '../../../server/src/policy/fixes';
import { parseAs, SAVED_AS } from './drawn';

function fixed(text: string, kind: FileKind = 'policy'): string[] {
  const file = parseAs(kind, text);
  return file.problems
    .slice(0, 1)
    .flatMap((problem) => fixesFor(file, problem).map(({ edits }) => applyChanges(text, edits)));
}

/** The first fix of the first problem gives the second text, which has no problem left. */
function check(before: string, after: string, kind: FileKind = 'policy'): void {
  for (const save of SAVED_AS) expect(fixed(save(before), kind)[0]).toBe(save(after));
  expect(parseAs(kind, after).problems).toEqual([]);
}

it.each([
  ['min_chnage = 5 # why', 'min_percent_change = 5 # why'],
  ['failCheck = false', 'fail_check = false'],
  ['jugded = true', 'judged = true'],
  ['threshold = 5', 'min_percent_change = 5'],
  ['banana = [ # ripe\n  1,\n] # yellow', '# ripe\n # yellow'],
  ['metrics = ["agv"]', 'metrics = ["avg"]'],
  ['metrics = ["p95.0"]', 'metrics = ["p95"]'],
  ['metrics = ["p(99.90)"]', 'metrics = ["p99.9"]'],
  ['metrics = ["median"]', 'metrics = ["p50"]'],
  ['metrics = ["p95", "P95"]', 'metrics = ["p95"]'],
  ['metrics = ["avg", "avg", "total"]', 'metrics = ["avg", "total"]'],
  ['metrics = "avg, total"', 'metrics = ["avg", "total"]'],
  ['metrics = []', 'metrics = ["avg", "total"]'],
  ['metrics = [avg, p95]', 'metrics = ["avg", "p95"]'],
  ['metrics = ["avg"', 'metrics = ["avg"]'],
  ['ignore = [“a::b”]', 'ignore = ["a::b"]'],
  ['judged = "true"', 'judged = true'],
  ['judged = True', 'judged = true'],
  ['judged\u00A0= true', 'judged = true'],
  ['judged: true', 'judged = true'],
  ['min_percent_change = "20%"', 'min_percent_change = 20'],
  ['min_percent_change = 20%', 'min_percent_change = 20'],
  ['min_percent_change = 5000', 'min_percent_change = 1000'],
  ['min_calls = 5.0', 'min_calls = 5'],
  ['ignore = ["a::b] # accepted', 'ignore = ["a::b"] # accepted'],
  ['ignore = ["a::b # accepted', 'ignore = ["a::b"] # accepted'],
  ['ignore = ["a, "b"]', 'ignore = ["a", "b"]'],
  ['ignore = [\n  "a", # one\n  "b", # two\njudged = true', 'ignore = [\n  "a", # one\n  "b", # two\n]\njudged = true'],
  ['ignore = [\n  "a" # one\n  "b"\n]', 'ignore = [\n  "a", # one\n  "b"\n]'],
  ['ignore = ["C:\\dir\\x"]', 'ignore = ["C:\\\\dir\\\\x"]'],
  ['ignore = ["a"] # one\nignore = ["b"] # two', 'ignore = ["a", "b"] # one\n# two'],
  ['metrics = ["avg" "total"]', 'metrics = ["avg", "total"]'],
  ['metrics = ["avg" # steady', 'metrics = ["avg"] # steady'],
  ['judged = yes', 'judged = true'],
  ['judged = ture', 'judged = true'],
  ['judged true', 'judged = true'],
  ['judged = true\njudged = true', 'judged = true'],
  ['judged = True # it’s “steady”', 'judged = true # it’s “steady”'],
  ['min_percent_change = .5', 'min_percent_change = 0.5'],
  ['min_calls = 1\n[functions.timing] # again\njudged = true', 'min_calls = 1\n# again\njudged = true'],
  ['fail_check = true', 'fail_check = true\njudged = true'],
])('in a section, fixes %s', (before, after) => {
  check(`[functions.timing]\n${before}\n`, `[functions.timing]\n${after}\n`);
});

it.each([
  ['timing = { avg = "5ms" }', 'timing = { avg = "5 ms" }'],
  ['timing = { avg = 5ms }', 'timing = { avg = "5 ms" }'],
  ['timing.avg = "250 μs"', 'timing.avg = "250 us"'],
  ['timing.avg = "2 min"', 'timing.avg = "120 s"'],
  ['alloc.avg = "1 KiB"', 'alloc.avg = "1 KB"'],
  ['alloc.avg = "1,000 B"', 'alloc.avg = "1000 B"'],
  ['alloc.avg = 0', 'alloc.avg = "0 B"'],
  ['timing = { p99.9 = "5 ms" }', 'timing = { "p99.9" = "5 ms" }'],
  ['timing.p95.0 = "5 ms"', 'timing.p95 = "5 ms"'],
  ['timing = { p99 = "1 ms", p99.9 = "5 ms" }', 'timing = { p99 = "1 ms", "p99.9" = "5 ms" }'],
  ['timing = { "p95.0" = "5 ms" }', 'timing = { p95 = "5 ms" }'],
  ['count = { min = 2 }', 'calls = { min = 2 }'],
  ['alloc = { avg = 2kb }', 'alloc = { avg = "2 KB" }'],
  ['avg = "2 KB"', 'alloc = { avg = "2 KB" }'],
  ['# Small.\navg = 2kb # why', '# Small.\nalloc = { avg = "2 KB" } # why'],
  ['alloc = { total = "1 MB" } # all\navg = "2 KB" # each', '# each\nalloc = { total = "1 MB", avg = "2 KB" } # all'],
  ['message = "Slow # the "hot" one', 'message = "Slow" # the "hot" one'],
  ['timing = { avg = "5 ms }', 'timing = { avg = "5 ms" }'],
  ['timing = { avg = "5 ms", avg = "5 ms" }', 'timing = { avg = "5 ms" }'],
  ['calls = 3', 'calls = { max = 3 }'],
  ['calls = { max = 0 }', 'calls = { max = 0, min = 0 }'],
  ['calls = { min = 9, max = 2 }', 'calls = { min = 2, max = 9 }'],
  ['avg = "5 ms"', 'timing = { avg = "5 ms" }'],
  ['timing = { avg = "5 ms", message = "Slow." }', 'timing = { avg = "5 ms" }\nmessage = "Slow."'],
])('in a budget, fixes %s', (before, after) => {
  const rule = '[[functions.budgets]]\nmatch = "a"\n';
  check(`${rule}${before}\n`, `${rule}${after}\n`);
});

it.each([
  ['pr_check = "failure"\n', 'pr_check = "fail"\n'],
  ['pr_check = fail\n', 'pr_check = "fail"\n'],
  ['[function.alloc]\n[function.timing]\n', '[functions.alloc]\n[functions.timing]\n'],
  ['[functions.instructions]\n', '[functions.icount]\n'],
  ['[functions.alloc\njudged = true\n', '[functions.alloc]\njudged = true\n'],
  ['functions.alloc]\njudged = true\n', '[functions.alloc]\njudged = true\n'],
  ['[[functions.budgets]]\nmatch = "a::b # hot\n', '[[functions.budgets]]\nmatch = "a::b" # hot\n'],
  ['[sql]\n# Strict.\npr_check = "fail"  # now\n', '# Strict.\npr_check = "fail"  # now\n\n[sql]\n'],
  ['[[functions.alloc]]\n', '[functions.alloc]\n'],
  ['[functions.budgets] # one\nmatch = "a"\n', '[[functions.budgets]] # one\nmatch = "a"\n'],
  [
    '[[sql.budgets]]\nmatch = "a"\n[sql.budgets]\nmatch = "b"\n',
    '[[sql.budgets]]\nmatch = "a"\n[[sql.budgets]]\nmatch = "b"\n',
  ],
  ['sql.budgets = { match = "a" }\n', 'sql.budgets = [{ match = "a" }]\n'],
  ['[mutexes.timing]\nmetrics = ["wait_p95.0"]\n', '[mutexes.timing]\nmetrics = ["wait_p95"]\n'],
  [
    '[[io.budgets]]\nmatch = "a"\nflow.bytes_per_sec = "10 MB/s"\n',
    '[[io.budgets]]\nmatch = "a"\nflow.bytes_per_sec = "10 MB"\n',
  ],
  ['# Ours.\n\n# SQL.\n[sql]\npr_check = "fail"\n', '# Ours.\n\npr_check = "fail"\n\n# SQL.\n[sql]\n'],
  [
    'pr_comment = "always"\n[sql]\npr_check = "fail" # now\n',
    'pr_comment = "always"\npr_check = "fail" # now\n[sql]\n',
  ],
  ['[sql.timing]\nmin_percent_total = 1\n', '[sql]\nmin_percent_total = 1\n\n[sql.timing]\n'],
  ['[functions]\njudged = true\n[functions.alloc]\n', '[functions]\n[functions.alloc]\njudged = true\n'],
  ['[sql]\njudged = true\n', '[sql]\n\n[sql.timing]\njudged = true\n'],
])('fixes %j', (before, after) => check(before, after));

it('fixes gates and the benchmarks file', () => {
  const rule = '[[load.budgets]]\nmatch = "all"\n';
  check(`${rule}flow.error_percent = "1%"\n`, `${rule}flow.error_percent = 1\n`, 'gate');
  check(`${rule}flow = { error_percent = 1% }\n`, `${rule}flow = { error_percent = 1 }\n`, 'gate');
  check(`${rule}relative_to = "b"\ntiming.avg = 95\n`, `${rule}relative_to = "b"\ntiming.avg = "95%"\n`, 'gate');
  check('[api]\ncommand = "cargo bench"\n', '[api]\ncommand = ["cargo", "bench"]\n', 'benchmarks');
  expect(fixed('[api]\ncommand = "a | b"\n', 'benchmarks')).toEqual([]);
});

it('offers each unit for a bare number', () => {
  const values = fixed('[[sql.budgets]]\nmatch = "a"\ntiming.avg = 5').map((text) => text.split(' = ').at(-1));
  expect(values).toEqual(['"5 ns"', '"5 us"', '"5 ms"', '"5 s"']);
});

it('never defines a key twice', () => {
  expect(fixed('[sql.timing]\njudged = true\njugded = true\n')).toEqual(['[sql.timing]\njudged = true\n']);
  expect(fixed('pr_check = "off"\n[sql]\npr_check = "fail"\n')).toEqual(['pr_check = "off"\n[sql]\n']);
});

it.each([
  ['[sql.timing]\njudged = yes # why', ['Change to `judged = true` (preferred)']],
  ['[sql.timing]\njugded = true', ['Change to `judged` (preferred)', 'Remove `jugded`']],
  ['[sql]\nignore = [\n  "a", # one\n\n[sql.timing]', ['Add `]` (preferred)']],
  ['[sql.timing]\nbanana = true', ['Remove `banana`']],
  ['[sql.timing]\njudged = maybe', ['Change to `judged = true`', 'Change to `judged = false`']],
  ['[sql.timing]\nmin_percent_change = 5000', ['Change to `1000`']],
  [
    '[sql.timing]\nmin_percent_change = 1,5',
    ['Change to `min_percent_change = 15`', 'Change to `min_percent_change = 1.5`'],
  ],
  [
    '[sql.timing]\nmin_calls = 1\nmin_calls = 2',
    ['Keep this `min_calls`, and remove the one on line 2', 'Remove this `min_calls`, and keep the one on line 2'],
  ],
  ['[[sql.budgets]]\nmatch = "a"\ncount = { mix = 1 }', ['Change to `min`', 'Change to `max`', 'Remove `mix`']],
  [
    '[[sql.budgets]]\nmatch = "a"\nmessage = "See #12',
    ['Change to `message = "See"`', 'Change to `message = "See #12"`'],
  ],
  ['[[sql.budgets]]\nmtch = "a"', ['Change to `match` (preferred)']],
])('prefers a fix for %j only if it is the one reading', (text, titles) => {
  const file = parseAs('policy', text);
  const fixes = file.problems.flatMap((problem) => fixesFor(file, problem));
  expect(fixes.map(({ title, preferred }) => (preferred ? `${title} (preferred)` : title))).toEqual(titles);
});
