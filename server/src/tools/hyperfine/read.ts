import { InputError } from '../../common/input-error';
import { note, warning } from '../../common/notice';
import { codeList, shown, someOf } from '../../common/wording';
import { allAmountsOf, SECOND } from '../../results/amounts';
import { at, listOf, membersOf, textOf } from '../../results/input/json';
import { percentileOf } from '../../results/metric-value';
import type { Case, Measured, Reading } from '../../results/reading';
import { namedCases } from '../../results/reading';
import { studentBounds, timedCase } from '../../results/timing';

/** One command's results, in the same shape for both versions of the file. */
interface Command {
  readonly key?: string;
  readonly summary: unknown;
  readonly times: unknown;
  readonly exitCodes: readonly unknown[];
  /** Bytes, one for each run. Empty where memory was not measured. */
  readonly memory: readonly unknown[];
  /** One count for each run. Empty where they were not counted. */
  readonly instructions: readonly unknown[];
}

const SECTIONS_BY_METRIC = new Map([
  ['time_wall_clock', 'benchmarks.timing'],
  ['memory_peak_resident', 'benchmarks.memory'],
  ['instructions', 'benchmarks.icount'],
]);

/** Commands that use about the same memory would otherwise have a peak of their own in some runs and not in others. */
const CLEARLY_MORE = 1.1;

export function readHyperfine(json: unknown, successes: readonly unknown[] = [0]): Reading {
  const version = at(json, 'schema_version') ?? 1;
  if (version !== 1 && version !== 2)
    throw new InputError('its `schema_version` is not one that hyperfine 1 or 2 writes');
  const results = listOf(at(json, 'results'));
  const commands = results.map(version === 2 ? fromVersion2 : fromVersion1);
  const inherited = version === 2 ? new Set<Command>() : inheritingMemory(commands);
  const metadata = (...path: string[]) => textOf(at(json, 'metadata', ...path));
  const debugBuilds = results.flatMap((item) => textOf(at(item, 'command')) ?? []).filter(runsDebugBuild);
  const primary = textOf(at(json, 'primary_metric'));
  const notices = [
    inherited.size > 0 &&
      note(
        'inherited-memory',
        `Peak memory is left out for ${someOf([...inherited].flatMap(({ key }) => key ?? []))}: hyperfine 1.20 repeats the largest peak of any earlier command.`,
      ),
    debugBuilds.length > 0 && note('conditions', `This seems to time a debug build: ${someOf(debugBuilds)}.`),
    primary !== undefined &&
      !SECTIONS_BY_METRIC.has(primary) &&
      warning(
        'passed-over',
        `hyperfine's primary metric, ${shown(primary)}, is not judged. Choose one of ${codeList([...SECTIONS_BY_METRIC.keys()])}, or write it as a custom reading.`,
      ),
  ];
  return {
    format: `hyperfine-${version}`,
    ...namedCases(results, 'results', (item, index) => {
      const command = commands[index];
      return command && readCase(command, parametersOf(item), inherited.has(command), successes);
    }),
    conditions: {
      os: metadata('platform', 'os'),
      architecture: metadata('platform', 'architecture'),
      toolVersion: metadata('hyperfine_version'),
    },
    // Wall time is the default, and so says nothing of what the user meant.
    primarySection: primary === 'time_wall_clock' ? undefined : SECTIONS_BY_METRIC.get(primary ?? ''),
    createdAt: metadata('start_time'),
    notices: notices.filter((notice) => notice !== false),
  };
}

function fromVersion1(item: unknown): Command {
  return {
    key: textOf(at(item, 'command')),
    summary: item,
    times: at(item, 'times'),
    exitCodes: listOf(at(item, 'exit_codes')),
    // On Windows, 1.20 writes 0 for every run.
    memory: listOf(at(item, 'memory_usage_byte')).filter((bytes) => bytes !== 0),
    instructions: [],
  };
}

function fromVersion2(item: unknown): Command {
  const runs = listOf(at(item, 'measurements'));
  const inUnit = (quantity: unknown, unit: string) => (at(quantity, 'unit') === unit ? at(quantity, 'value') : null);
  const summary = at(item, 'summary', 'time_wall_clock');
  return {
    key: textOf(at(item, 'name')) ?? textOf(at(item, 'command')),
    summary: at(summary, 'unit') === 'second' ? summary : undefined,
    times: runs.map((run) => inUnit(at(run, 'time_wall_clock'), 'second')),
    exitCodes: runs.map((run) => at(run, 'exit_code')),
    memory: runs.flatMap((run) =>
      at(run, 'memory_peak_resident') === undefined ? [] : [inUnit(at(run, 'memory_peak_resident'), 'byte')],
    ),
    instructions: runs.flatMap((run) =>
      at(run, 'instructions') === undefined ? [] : [at(run, 'instructions', 'value')],
    ),
  };
}

function readCase(
  command: Command,
  parameters: string | undefined,
  inheritsMemory: boolean,
  successes: readonly unknown[],
): Case | undefined {
  const { key, summary, times, exitCodes } = command;
  if (!key) return undefined;
  const failed = exitCodes.filter((code) => !successes.includes(code)).length;
  if (failed > 0) {
    return {
      key,
      variant: parameters,
      sections: {},
      failure: `failed in ${failed} of ${exitCodes.length} runs, so its time means nothing`,
    };
  }
  const count = Array.isArray(times) ? times.length : undefined;
  const { sections, failure } = timedCase(
    {
      scale: SECOND,
      mean: at(summary, 'mean'),
      count,
      bounds: studentBounds(at(summary, 'mean'), at(summary, 'stddev'), count),
      samples: times,
      more: { min: at(summary, 'min'), max: at(summary, 'max'), p50: at(summary, 'median') },
    },
    { parameters },
  );
  const hasMemory = !failure && !inheritsMemory && command.memory.length > 0;
  const memory = hasMemory ? { count, parameters, ...peakOf(command) } : undefined;
  const icount =
    !failure && command.instructions.length > 0 ? { count, parameters, ...instructionsOf(command) } : undefined;
  return {
    key,
    variant: parameters,
    failure,
    sections: { ...sections, 'benchmarks.memory': memory, 'benchmarks.icount': icount },
  };
}

/** The median run. A count of 0 is a counter that the system did not let run. */
function instructionsOf({ instructions }: Command): Measured {
  const sorted = allAmountsOf(instructions)?.sort((a, b) => a - b);
  const total = sorted && percentileOf({ rule: 'linear', sorted }, 50);
  return total ? { metrics: { total } } : { metrics: {}, unreadable: ['total'] };
}

function peakOf({ memory }: Command): Measured {
  const peak = allAmountsOf(memory)?.reduce((a, b) => Math.max(a, b));
  return peak === undefined ? { metrics: {}, unreadable: ['peak_rss'] } : { metrics: { peak_rss: peak } };
}

/** 1.20 reports the largest child so far, and does not state its version. A value that falls shows a later release. */
function inheritingMemory(commands: readonly Command[]): Set<Command> {
  const inheriting = new Set<Command>();
  let largest = 0;
  for (const command of commands) {
    const before = largest;
    for (const bytes of command.memory.filter((value) => typeof value === 'number')) {
      if (bytes < largest && bytes > 0) return new Set();
      largest = Math.max(largest, bytes);
    }
    if (largest <= before * CLEARLY_MORE && allAmountsOf(command.memory)) inheriting.add(command);
  }
  return inheriting;
}

function parametersOf(item: unknown): string | undefined {
  const pairs = [...membersOf(at(item, 'parameters')), ...membersOf(at(item, 'environment'))];
  const texts = pairs.map(([name, value]) => `${name}=${textOf(value) ?? textOf(at(value, 'value')) ?? ''}`);
  return texts.sort().join(', ') || textOf(at(item, 'parameter'));
}

function runsDebugBuild(command: string): boolean {
  const isPlainCargoRun = /\bcargo (\+\S+ )?run\b/.test(command) && !/ (--release|-r|--profile)\b/.test(command);
  return isPlainCargoRun || /target[\\/]debug[\\/]/.test(command);
}
