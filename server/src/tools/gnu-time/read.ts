import { InputError } from '../../common/input-error';
import { someOf } from '../../common/wording';
import { allAmountsOf, amountsOf, SECOND } from '../../results/amounts';
import { consoleLines, cutOff, decimalOf, roundingOf } from '../../results/input/console';
import type { Reading } from '../../results/reading';
import { sampledCase } from '../../results/timing';

/** The reports in a file are repeated runs of one command. That may hold a temporary path, so it is not the key. */
export function readGnuTime(text: string, successes: readonly number[] = [0]): Reading {
  const lines = consoleLines(text).map((line) => line.trim());
  // The program's last line may lack its line break.
  const after = (label: string) => lines.flatMap((line) => line.split(label).slice(1));
  const commands = after('Command being timed: ');
  const distinct = [...new Set(commands)];
  if (distinct.length > 1)
    throw new InputError(
      `it holds reports of several commands (${someOf(distinct)}), so save each to a file of its own`,
    );
  const field = (label: string) =>
    lines.filter((line) => line.startsWith(label)).map((line) => line.split(/:\s+/).at(-1) ?? '');
  const [clocks, peaks, statuses] = [
    field('Elapsed (wall clock)'),
    field('Maximum resident set size'),
    field('Exit status: '),
  ];
  if ([clocks, peaks, statuses].some((values) => values.length < commands.length))
    throw new InputError(cutOff("before time's `Exit status` line"));

  // After a signal, the report's exit status is 0.
  const [signal] = after('Command terminated by signal ');
  const status = statuses.find((each) => !successes.includes(Number(each)));
  if (signal || status) {
    const how = signal ? `was ended by signal ${Number.parseInt(signal, 10)}` : `exited with status ${Number(status)}`;
    return { format: 'gnu-time', cases: [{ sections: {}, failure: `${how}, so its time means nothing` }] };
  }
  const seconds = clocks.map((clock) => clock.split(':').reduce((sum, part) => sum * 60 + decimalOf(part), 0));
  const { sections, failure } = sampledCase(
    seconds.map((time) => time * SECOND),
    { rounding: { avg: roundingOf(clocks[0] ?? '') * SECOND } },
  );
  const peak = allAmountsOf(peaks.map(decimalOf), 1024)?.reduce((a, b) => Math.max(a, b));
  // A system that does not measure it states 0.
  const memory = failure || peak === 0 ? undefined : { count: peaks.length, ...amountsOf({ peak_rss: peak ?? null }) };
  return { format: 'gnu-time', cases: [{ failure, sections: { ...sections, 'benchmarks.memory': memory } }] };
}
