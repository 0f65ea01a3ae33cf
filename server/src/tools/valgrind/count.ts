import { type Notice, note, problem, withNotices } from '../../common/notice';
import { shown } from '../../common/wording';
import type { Run } from '../../results/model';
import { valgrind } from '.';

const BLIND_SPOTS = note(
  'instructions-only',
  'Instruction counts do not show waiting, time in the kernel, cache misses or contention between threads.',
);

/** Programs that repeat a benchmark until some time has passed, so that faster code executes no fewer instructions. */
const TIMED_HARNESS =
  /^(?:\S*\/)?(?:hyperfine|k6|oha|wrk2?)(?: |$)| --bench(?: |$)| -(?:test\.)?bench[= ]| --benchmark[-_](?!disable|skip)|\bvitest\S* bench\b| -m (?:timeit|pyperf)\b|\borg\.openjdk\.jmh\b/;
const COMPILER =
  /^(?:\S*\/)?(?:(?:cargo|rustc|cc1|cc1plus|clang(?:\+\+)?(?:-\d+)?|javac|mvn|gradlew?|tsc|MSBuild)(?: |$)|go (?:run|build|test)\b|dotnet (?:run|build|test)\b)/;

/** Callgrind's options for counting a command, with its children, into files that `pattern` names. */
export function callgrindOptions(pattern: string): string[] {
  // A forked child starts with its parent's counts, which a dump sets back to zero.
  return [
    '--quiet',
    '--tool=callgrind',
    '--trace-children=yes',
    '--dump-before=fork',
    `--callgrind-out-file=${pattern}`,
  ];
}

/** Why the count of a process with this command line says nothing about the code, if so. */
export function objectionTo(commandLine: string): Notice | undefined {
  if (TIMED_HARNESS.test(commandLine)) return timedHarness(shown(commandLine));
  if (!COMPILER.test(commandLine)) return undefined;
  return problem(
    'compiler-counted',
    `${shown(commandLine)} compiles code, and its instructions would be counted too. Compile in \`build\`, and have \`command\` start the program itself.`,
  );
}

export function timedHarness(name: string): Notice {
  return problem(
    'timed-harness',
    `${name} repeats its benchmarks for a fixed time, so its instruction count says nothing about their cost. Count a command that does a fixed amount of work.`,
  );
}

/** A whole command as one entry, from the files that Callgrind wrote for its processes. */
export function countedRun(key: string, dumps: readonly string[], known?: Notice): Run {
  const fields = (name: string) => dumps.flatMap((dump) => new RegExp(`^${name}: *(.*)$`, 'm').exec(dump)?.[1] ?? []);
  const totals = fields('totals').map(Number);
  const objection = known ?? fields('cmd').flatMap((line) => objectionTo(line) ?? [])[0];
  const notices = [BLIND_SPOTS, ...(objection ? [objection] : [])];
  if (totals.length < dumps.length) {
    const message =
      'A process was killed or left running, so its instructions are missing. Have the command wait for it.';
    notices.push(problem('uncounted-process', message));
  }
  const [toolVersion = ''] = fields('creator');
  const entries = [{ key, count: 1, metrics: { total: totals.reduce((sum, total) => sum + total, 0) } }];
  return {
    kind: 'run',
    tool: valgrind.name,
    format: 'callgrind',
    tables: totals.length > 0 ? [{ section: 'benchmarks.icount', entries, environment: { tool: toolVersion } }] : [],
    conditions: { toolVersion },
    notices,
  };
}

/** A hotpath report from under Valgrind, with only its instruction counts. Nothing if it holds no counts. */
export function countedByFunction(report: Run): Run | undefined {
  const tables = report.tables.filter(({ section }) => section === 'functions.icount');
  if (tables.length === 0) return undefined;
  return withNotices({ ...report, format: 'hotpath-instructions', tables, totals: undefined }, [BLIND_SPOTS]);
}
