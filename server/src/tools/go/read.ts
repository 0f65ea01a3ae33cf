import { median } from 'simple-statistics';
import { groupBy } from '../../common/group-by';
import { type Notice, note, problem, warning } from '../../common/notice';
import { shown, someOf } from '../../common/wording';
import { allAmountsOf, amountsOf } from '../../results/amounts';
import { buildFailureIn, consoleLines, cutOff } from '../../results/input/console';
import type { Content } from '../../results/input/content';
import { type JsonObject, textOf } from '../../results/input/json';
import { CUT_OFF, eachRecord } from '../../results/input/records';
import { type Case, type Reading, skippedNotes } from '../../results/reading';
import { sampledCase } from '../../results/timing';
import { type Figures, type Output, type PackageOutput, parseOutput } from './output';

/** `MB/s` follows from the time. */
const KNOWN_UNITS = ['ns/op', 'B/op', 'allocs/op', 'MB/s'];
const CPU_SUFFIX = /-(?!1$)[1-9]\d*$/;

export function readGoText(text: string): Reading {
  const lines = consoleLines(text);
  const output = parseOutput(lines);
  const reading = readingOf('go-text', [output], lines, output.isCutOff ? [cutOff('in the middle of a line')] : []);
  // Files for benchstat are often trimmed to their figures. One that starts as `go test` does should also end so.
  const isUnended = output.packages.some(({ results, ending }) => results.size > 0 && !ending);
  if (output.isCutOff || !isUnended || !/^goos: .*\s+goarch: /m.test(text)) return reading;
  const message =
    'The output has no `PASS` line after its last benchmark, so it may be cut off. Check that the run finished.';
  return { ...reading, notices: [...(reading.notices ?? []), warning('cut-off', message)] };
}

/** An event's `Test` is often wrong or absent, and a line may be split over events, so only the joined text is read. */
export async function readGoEvents(content: Content): Promise<Reading> {
  const printed = new Map<string, string[]>();
  const running = new Set<string>();
  const take = (event: JsonObject) => {
    const path = textOf(event.Package) ?? '';
    const pieces = printed.get(path) ?? [];
    printed.set(path, pieces);
    if (typeof event.Output === 'string') pieces.push(event.Output);
    if (event.Action === 'start') running.add(path);
    else if (event.Test === undefined && /^(?:pass|fail|skip)$/.test(textOf(event.Action) ?? '')) running.delete(path);
    return typeof event.Action === 'string';
  };
  const { fault, isCutOff } = await eachRecord(content, take, { skipsText: true });
  const texts = [...printed].map(([path, pieces]) => ({ path, lines: consoleLines(pieces.join('')) }));
  const outputs = texts.map(({ path, lines }) => parseOutput(lines, path));
  const isUnended = running.size > 0 || outputs.some((output) => output.isCutOff);
  const cut = isCutOff ? CUT_OFF : isUnended && cutOff('before the last package ends');
  const lines = texts.flatMap((each) => each.lines);
  return readingOf(
    'go-json',
    outputs,
    lines,
    [fault, cut].filter((cause) => typeof cause === 'string'),
  );
}

function readingOf(format: string, outputs: readonly Output[], lines: readonly string[], damage: string[]): Reading {
  const packages = outputs.flatMap((output) => output.packages);
  const shared = sharedSuffix(packages);
  const printed = packages.flatMap((output) => {
    const suffix = shared ?? (hasTopLevelResult(output) ? sharedSuffix([output]) : undefined);
    return benchmarksOf(output, suffix);
  });
  const benchmarks = [...groupBy(printed, ({ key }) => key).values()];
  const cases = benchmarks.flatMap((runs) => caseOf(runs) ?? []);
  const skipped = benchmarks.flatMap((runs) => (runs.every(({ state }) => state === 'skipped') ? runs[0].key : []));

  const broken = packages.filter((each) => each.ending === 'failed' && each.failed.size === 0 && !each.unfinished);
  const faults = [...damage, ...(broken.length > 0 ? [whyFailed(broken, lines)] : [])];
  if (cases.length + faults.length === 0) faults.push('`go test` measured no benchmark, so check its `-bench` pattern');
  const stated = (name: string) => [...new Set(outputs.flatMap(({ settings }) => [...(settings.get(name) ?? [])]))];
  const machines = ['cpu', 'goos', 'goarch'].map(stated).filter((values) => values.length > 1);
  return {
    format,
    cases,
    faults,
    conditions: { cpu: stated('cpu')[0], os: stated('goos')[0], architecture: stated('goarch')[0] },
    notices: [
      ...skippedNotes(skipped),
      ...onOwnUnits(printed),
      ...machines.map((values) =>
        problem(
          'conditions',
          `The output mixes runs on ${someOf(values)}. Keep each machine's runs in a file of their own.`,
        ),
      ),
    ],
  };
}

function whyFailed(packages: readonly PackageOutput[], lines: readonly string[]): string {
  const cause = lines.find((line) => /^(?:panic: |fatal error: |--- FAIL: |signal: )/.test(line));
  const failure = `the package ${someOf(packages.map(({ path }) => path))} failed${cause ? ` (${shown(cause)})` : ''}, so fix it and measure again`;
  return cause ? failure : (buildFailureIn(lines) ?? failure);
}

/**
 * Go adds `-8` to every name on a machine with 8 CPUs, and nothing on one with a single CPU. A sub-benchmark may end in
 * such a number itself, so it is the machine's only if all names have it. Those of `-cpu 1,2` are the user's, and stay.
 */
function sharedSuffix(packages: readonly PackageOutput[]): string | undefined {
  const suffixes = packages.flatMap(({ results, announced }) =>
    [...results.keys()].map((name) => (announced.has(name) ? undefined : CPU_SUFFIX.exec(name)?.[0])),
  );
  return new Set(suffixes).size === 1 ? suffixes[0] : undefined;
}

/** A function's name cannot hold a dash, so its suffix is certain. */
function hasTopLevelResult({ results }: PackageOutput): boolean {
  return [...results.keys()].some((name) => !name.includes('/'));
}

interface Printed {
  readonly key: string;
  readonly path: string;
  readonly name: string;
  readonly state: 'measured' | 'failed' | 'skipped';
  readonly lines: readonly Figures[];
}

function benchmarksOf(output: PackageOutput, suffix: string | undefined): Printed[] {
  const { path, results, failed, skipped, unfinished } = output;
  const make = (state: Printed['state'], printed: string, lines: readonly Figures[] = []): Printed => {
    const name = suffix && printed.endsWith(suffix) ? printed.slice(0, -suffix.length) : printed;
    return { key: path ? `${path}.${name}` : name, path, name, state, lines };
  };
  const failures = [...failed, ...(unfinished ? [unfinished] : [])];
  // A benchmark also fails when one of its sub-benchmarks does.
  const parents = new Set(failures.map((name) => name.slice(0, Math.max(0, name.lastIndexOf('/')))));
  return [
    ...[...results].map(([name, lines]) => make('measured', name, lines)),
    ...failures.filter((name) => !parents.has(name)).map((name) => make('failed', name)),
    ...[...skipped].map((name) => make('skipped', name)),
  ];
}

function caseOf(runs: readonly [Printed, ...Printed[]]): Case | undefined {
  const [{ key, path, name }] = runs;
  if (runs.some(({ state }) => state === 'failed'))
    return { key, sections: {}, failure: 'failed or did not finish, so see the output of `go test`' };
  const lines = runs.flatMap((run) => run.lines);
  if (lines.length === 0) return undefined;

  const valuesIn = (unit: string) => lines.flatMap((figures) => figures.get(unit) ?? []);
  const slash = name.indexOf('/');
  const identity = {
    origin: { kind: 'go', package: path || undefined, name },
    parameters: slash < 0 ? undefined : name.slice(slash + 1),
  };
  const times = valuesIn('ns/op');
  const timed = times.length > 0 ? sampledCase(times, identity) : { sections: {} };
  // The runtime's own allocations disturb the odd sample, so these are medians, as in benchstat.
  const [avg, allocs] = [valuesIn('B/op'), valuesIn('allocs/op')].map((values) =>
    values.length === 0 ? undefined : median(allAmountsOf(values) ?? [Number.NaN]),
  );
  const alloc = { ...identity, count: lines.length, ...amountsOf({ avg, allocs }) };
  const hasAlloc = !timed.failure && (avg ?? allocs) !== undefined;
  return { key, ...timed, sections: { ...timed.sections, 'benchmarks.alloc': hasAlloc ? alloc : undefined } };
}

/** A unit from `b.ReportMetric` does not say which direction is worse. */
function onOwnUnits(printed: readonly Printed[]): Notice[] {
  const all = new Set(printed.flatMap(({ lines }) => lines.flatMap((figures) => [...figures.keys()])));
  const units = [...all].filter((unit) => !KNOWN_UNITS.includes(unit));
  if (units.length === 0) return [];
  const untimed = printed.filter(({ lines }) => lines.length > 0 && !lines.some((figures) => figures.has('ns/op')));
  const message = `Figures in ${someOf(units)} are not judged, because their direction is unknown. Write them as custom readings.`;
  return untimed.length > 0
    ? [warning('passed-over', `There is no time for ${someOf(untimed.map(({ key }) => key))}. ${message}`)]
    : [note('own-units', message)];
}
