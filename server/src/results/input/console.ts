// What the readers of console output share.
import { stripVTControlCharacters } from 'node:util';
import { shown } from '../../common/wording';

/** The lines without colours. The last is empty when the text ends with a line break, as whole output does. */
export function consoleLines(text: string): string[] {
  // Text that was copied from a web page has no-break spaces.
  return stripVTControlCharacters(text)
    .replaceAll('\u00a0', ' ')
    .split(/\r*\n|\r/);
}

/** Not a number unless it is plain digits, since `Number('')` is 0, which would be a perfect score. */
export function decimalOf(text = ''): number {
  return /^\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text) ? Number(text) : Number.NaN;
}

/** Half of the last printed digit. */
export function roundingOf(digits: string): number {
  return 0.5 / 10 ** (digits.split('.')[1]?.length ?? 0);
}

/** The first is the most telling: a compiler's own line comes before the build tool's summary. */
const BUILD_ERRORS = [
  /^\S+\.go:\d+:\d+: .+|^error\[E\d+\]: .+|^\S+:\d+(?::\d+)?: (?:fatal )?error: .+|^\[ERROR\] \S+\.java:\[.+|^\S+(?:\(\d+,\d+\):|:\d+:\d+ -) error (?:TS|CS)\d+: .+/m,
  /^error: (?:could not compile|failed to (?:parse|load|run|select|get)|no bench target|linking with) .+|^FAIL\s+\S+ \[(?:build|setup) failed\]|^go: (?:go\.mod|cannot find|errors parsing|updates to).*|^\[(?:ERROR|INFO)\] (?:COMPILATION ERROR|BUILD FAILURE)|^BUILD FAILED|^(?:make(?:\[\d+\])?: \*\*\*|ninja: build stopped|collect2: error|CMake Error).+|^(?:Error: Transform failed|SyntaxError:) .+/m,
];

/** The cause and the remedy, for output in which a build failed. */
export function buildFailureIn(lines: readonly string[]): string | undefined {
  const text = lines.map((line) => line.trim()).join('\n');
  const error = BUILD_ERRORS.map((pattern) => pattern.exec(text)?.[0]).find(Boolean);
  return error && `it holds a build error (${shown(error.replace(/\s+/g, ' '))}), so fix the build and measure again`;
}

export function cutOff(where: string): string {
  return `it is cut off ${where}, so check that the run finished`;
}
