// The lines that `go test` prints, sorted by package and by benchmark.
import { decimalOf } from '../../results/input/console';

/** One result line's values, by unit. */
export type Figures = ReadonlyMap<string, number>;

export interface PackageOutput {
  /** Empty when the output does not name it. */
  path: string;
  /** By the name as printed. With `-count`, a name has several. */
  readonly results: Map<string, Figures[]>;
  readonly failed: Set<string>;
  readonly skipped: Set<string>;
  /** The names that `-v` and `-json` print before a benchmark starts, which have no CPU suffix. */
  readonly announced: Set<string>;
  /** A benchmark whose figures have not followed its name. */
  unfinished?: string;
  ending?: 'passed' | 'failed';
}

export interface Output {
  readonly packages: readonly PackageOutput[];
  /** Such as `goos` and `cpu`, with each value that was stated. */
  readonly settings: ReadonlyMap<string, ReadonlySet<string>>;
  /** The last line stops short. */
  readonly isCutOff: boolean;
}

const NAME = /^(Benchmark(?!\p{Ll})\S*)(?:\s+(.*))?$/u;
const VERDICT = /--- (FAIL|SKIP): (Benchmark\S*)/;
const ENDING = /^(ok|FAIL)\s+(\S+)\s+(?:[\d.]+s|\(cached\)|\[)/;
const SETTING = /^(goos|goarch|cpu|pkg):\s+(.+)$/;
const USUAL_UNITS = ['ns/op', 'MB/s', 'B/op', 'allocs/op'];

export function parseOutput(lines: readonly string[], path = ''): Output {
  const packages: PackageOutput[] = [];
  const settings = new Map<string, Set<string>>();
  const begin = (name: string) => {
    const output = { path: name, results: new Map(), failed: new Set<string>() };
    const begun: PackageOutput = { ...output, skipped: new Set(), announced: new Set() };
    packages.push(begun);
    return begun;
  };
  let current = begin(path);
  let lastUnit: string | undefined;
  let isCutOff = false;

  for (const [index, whole] of lines.entries()) {
    const line = whole.trim();
    const [, name, rest] = NAME.exec(line) ?? [];
    // What a benchmark prints comes after its name, and moves its figures to a later line.
    const owner = name ?? current.unfinished;
    const figures = owner === undefined ? undefined : figuresIn(name ? (rest ?? '') : line);
    if (index === lines.length - 1 && line !== '') {
      const unit = figures && [...figures.keys()].at(-1);
      const isWhole = unit !== undefined && (lastUnit ? unit === lastUnit : USUAL_UNITS.includes(unit));
      isCutOff =
        owner === undefined ? 'Benchmark'.startsWith(line) : !isWhole && !VERDICT.test(line) && !ENDING.test(line);
      if (isCutOff) break;
    }
    if (owner !== undefined && figures) {
      const earlier = current.results.get(owner);
      if (earlier) earlier.push(figures);
      else current.results.set(owner, [figures]);
      current.unfinished = undefined;
      current.ending = undefined;
      lastUnit = [...figures.keys()].at(-1);
      continue;
    }

    const [, verdict, judged = ''] = VERDICT.exec(line) ?? [];
    const [, word, ended = ''] = ENDING.exec(line) ?? [];
    const [, setting, value = ''] = SETTING.exec(line) ?? [];
    if (verdict) {
      (verdict === 'FAIL' ? current.failed : current.skipped).add(judged);
      current.unfinished = undefined;
    } else if (name) {
      // A result's name is padded and followed by a tab. Anything else is an announcement, or the benchmark's own words.
      if (rest === undefined && !whole.includes('\t')) current.announced.add(name);
      else if (
        /^\s*\S+ *\t/.test(whole) ||
        /^\d+\s/.test(rest ?? '') ||
        (current.unfinished === undefined && /^\S+ {2}/.test(line))
      ) {
        if (current.unfinished !== undefined) current.failed.add(current.unfinished);
        current.unfinished = name;
      }
    } else if (word) {
      // Outside a module, the package is named after its folder, which may be a temporary one.
      const named = ended.startsWith('_/') ? '' : ended;
      if (current.path && named && current.path !== named) current = begin(named);
      current.path ||= named;
      current.ending = word === 'ok' ? 'passed' : 'failed';
      current = begin(path);
    } else if (line === 'PASS') current.ending = 'passed';
    else if (line === 'FAIL' && current.results.size > 0) current.ending = 'failed';
    else if (setting === 'pkg') current = begin(value);
    else if (setting) settings.set(setting, (settings.get(setting) ?? new Set<string>()).add(value));
  }
  return { packages, settings, isCutOff };
}

/** The number of iterations, and then pairs of a value and its unit. */
function figuresIn(text: string): Figures | undefined {
  const words = text.split(/\s+/);
  if (words.length < 3 || words.length % 2 === 0 || !/^[1-9]\d*$/.test(words[0] ?? '')) return undefined;
  const figures = new Map<string, number>();
  for (let at = 1; at < words.length; at += 2) {
    const [value = '', unit = ''] = words.slice(at, at + 2);
    if (!/^[-+]?(?:\d|NaN$|Inf$)/.test(value)) return undefined;
    figures.set(unit, decimalOf(value));
  }
  // A line that the benchmark printed, such as `3 4 items`, is set apart by neither tabs nor a usual unit.
  return text.includes('\t') || USUAL_UNITS.some((unit) => figures.has(unit)) || words[2]?.includes('/')
    ? figures
    : undefined;
}
