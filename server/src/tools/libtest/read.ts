import { warning } from '../../common/notice';
import { someOf } from '../../common/wording';
import { DURATION_UNITS } from '../../policy/units';
import { consoleLines, cutOff, decimalOf, roundingOf } from '../../results/input/console';
import type { Case, Reading } from '../../results/reading';
import { timedCase } from '../../results/timing';
import { cargoFaults } from '../cargo';

const TEST = /^test (.+?) \.\.\.(?: (.*))?$/;
/** The figure after `+/-` is a range of unknown samples, and no confidence bound. */
const RESULT = /(?:^|\s)bench:\s+(\S+) (\S+) \(\+\/- [^)]*\)/;
/** Cargo's line on standard error, before each target's output. */
const TARGET = /^Running .*[\\/](\w+)-[\da-f]{16}\b/;

export function readLibtest(text: string): Reading {
  const lines = consoleLines(text).map((line) => line.trim());
  const cases: Case[] = [];
  const untimed: string[] = [];
  let target: string | undefined;
  /** The test whose outcome has not followed its name, as when it prints in between. */
  let key: string | undefined;
  let isRunning = false;
  for (const line of lines) {
    target = TARGET.exec(line)?.[1] ?? target;
    if (/^running [1-9]\d* tests?$/.test(line)) isRunning = true;
    else if (line.startsWith('test result: ')) isRunning = false;
    const [, name, rest = ''] = TEST.exec(line) ?? [];
    key = name?.trim() ?? key;
    if (key === undefined) continue;
    const outcome = name ? rest : line;
    const [, figure, unit = ''] = RESULT.exec(outcome) ?? [];
    const scale = DURATION_UNITS.get(unit.replace(/\/iter$/, ''));
    if (figure !== undefined && scale) cases.push({ key, variant: target, ...timingOf(key, figure, scale) });
    else if (figure !== undefined) untimed.push(key);
    else if (outcome.startsWith('FAILED'))
      cases.push({ key, variant: target, sections: {}, failure: 'failed, so see the output of `cargo bench`' });
    // Every plain test is listed as ignored, so an ignored benchmark is worth no note.
    else if (!/^(?:ok|ignored)\b/.test(outcome)) continue;
    key = undefined;
  }

  const damage =
    key === undefined ? isRunning && cutOff("before libtest's `test result` line") : cutOff(`at \`${key}\``);
  // Cargo's own word of a failure would only repeat that of the case.
  const faults = !damage && cases.some(({ failure }) => failure) ? [] : cargoFaults(lines, damage || undefined);
  const notTimes = `not measured in a unit of time: ${someOf(untimed)}`;
  if (untimed.length > 0 && cases.length === 0)
    faults.push(`its benchmarks are ${notTimes}, so write them as custom readings`);
  const passedOver = warning('passed-over', `Not judged, because they are ${notTimes}. Write them as custom readings.`);
  return { format: 'libtest', cases, faults, notices: untimed.length > 0 ? [passedOver] : [] };
}

function timingOf(path: string, figure: string, scale: number): Pick<Case, 'sections' | 'failure'> {
  const digits = /^\d{1,3}(?:,\d{3})+(?:\.\d+)?$/.test(figure) ? figure.replaceAll(',', '') : figure;
  return timedCase(
    { scale, mean: decimalOf(digits) },
    { origin: { kind: 'libtest', path }, boundsOptional: true, rounding: { avg: roundingOf(digits) * scale } },
  );
}
