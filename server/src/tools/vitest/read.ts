import { isMachinePath } from '../../common/machine-path';
import { shown } from '../../common/wording';
import { MILLISECOND } from '../../results/amounts';
import { amountOf, at, countOf, listOf, textOf } from '../../results/input/json';
import { nameOf } from '../../results/input/result-file';
import { type Case, namedCases, type Reading, skippedNotes } from '../../results/reading';
import { timedCase } from '../../results/timing';

const STEP = ' > ';

/** What `--outputJson` writes, up to Vitest 4. */
export function readVitest(json: unknown): Reading {
  const files = listOf(at(json, 'files'));
  const listed = files.flatMap((file) =>
    listOf(at(file, 'groups')).flatMap((group) =>
      listOf(at(group, 'benchmarks')).map((benchmark) => ({ file, group, benchmark })),
    ),
  );
  const { cases, faults = [] } = namedCases(listed, 'benchmarks', (item) => {
    const [group, name] = [textOf(at(item, 'group', 'fullName')), textOf(at(item, 'benchmark', 'name'))];
    if (!group || !name) return undefined;
    // A group's name starts with its file, from Vitest's root. `filepath` usually holds the machine's folders too.
    const [fromRoot = '', ...titles] = group.split(STEP);
    const stated = textOf(at(item, 'file', 'filepath'));
    const file = stated && !isMachinePath(stated) ? stated : fromRoot;
    return readCase(`${group}${STEP}${name}`, file, [...titles, name], at(item, 'benchmark'));
  });
  return { format: 'vitest', cases, faults };
}

/** The JSON reporter's file, from Vitest 5 on, where benchmarks run inside tests. */
export function readVitestReport(json: unknown): Reading {
  const cases: Case[] = [];
  const skipped: string[] = [];
  const faults: string[] = [];
  for (const result of listOf(at(json, 'testResults'))) {
    // The path is absolute, and the report does not say where the project starts.
    const file = nameOf((textOf(at(result, 'name')) ?? '').replaceAll('\\', '/'));
    const error = textOf(at(result, 'message'));
    if (error) faults.push(`${shown(file)} failed (${shown(error)})`);
    for (const test of listOf(at(result, 'assertionResults'))) {
      const titles = [...listOf(at(test, 'ancestorTitles')), at(test, 'title')].flatMap((title) => textOf(title) ?? []);
      const key = [file, ...titles].join(STEP);
      const status = at(test, 'status');
      if (status === 'failed') cases.push({ key, sections: {}, failure: "failed, so see Vitest's output" });
      else if (status !== 'passed') skipped.push(key);
      const tasks = listOf(at(test, 'benchmarks')).flatMap((benchmark) => listOf(at(benchmark, 'tasks')));
      // `bench.from` repeats a result that was stored earlier.
      for (const task of tasks.filter((each) => at(each, 'fromStore') !== true)) {
        const name = textOf(at(task, 'name')) ?? '';
        cases.push(readCase(`${key}${STEP}${name}`, file, [...titles, name], at(task, 'latency')));
      }
    }
  }
  return { format: 'vitest-report', cases, faults, notices: skippedNotes(skipped) };
}

function readCase(key: string, file: string, titles: readonly string[], figures: unknown): Case {
  const figure = (name: string) => at(figures, name);
  const count = figure('sampleCount') ?? figure('samplesCount');
  if (figure('mean') === undefined || count === 0)
    return { key, sections: {}, failure: "has no samples, so see Vitest's output for what it threw" };
  const [mean, margin] = [amountOf(figure('mean')), amountOf(figure('moe'))];
  const hasBounds = mean !== undefined && margin !== undefined && (countOf(count) ?? 0) > 1;
  // A browser's clock is coarser than many calls, which puts their low percentiles at 0.
  const percentile = (value: unknown) => (value === 0 ? undefined : value);
  const stated = {
    scale: MILLISECOND,
    mean,
    count,
    bounds: hasBounds ? ([mean - margin, mean + margin] as const) : undefined,
    more: {
      min: figure('min'),
      max: figure('max'),
      p50: percentile(figure('median') ?? figure('p50')),
      p75: percentile(figure('p75')),
      p99: percentile(figure('p99')),
      'p99.5': percentile(figure('p995')),
      'p99.9': percentile(figure('p999')),
    },
  };
  return {
    key,
    ...timedCase(stated, { origin: { kind: 'vitest', file, name: titles.join(STEP) }, boundsOptional: true }),
  };
}
