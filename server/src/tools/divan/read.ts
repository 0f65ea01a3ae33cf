import { groupBy } from '../../common/group-by';
import { InputError } from '../../common/input-error';
import { DURATION_UNITS } from '../../policy/units';
import { amountsOf, SECOND } from '../../results/amounts';
import { consoleLines, cutOff, decimalOf } from '../../results/input/console';
import { type Case, type Measured, type Reading, skippedNotes } from '../../results/reading';
import { timedCase } from '../../results/timing';
import { cargoFaults } from '../cargo';

/** One drawn tree, which is one bench target's. */
interface Table {
  readonly name: string;
  readonly rows: Row[];
}

interface Row {
  readonly path: readonly string[];
  /** Fastest, slowest, median, mean, samples and iterations. All are empty for a group. */
  readonly cells: readonly string[];
  /** It is drawn as the last of its siblings, and so is each group above it. */
  readonly endsTable: boolean;
  /** The cells of the lines below it, which hold throughput and allocations. */
  readonly below: (readonly string[])[];
}

const COLUMNS = 6;
const MEAN = 3;
const HEADER = /^\s*(\S+)\s+fastest\s+(\S+)\s+slowest\b/;
// The tree's lines are │, ├, ╰ and ─. As escapes they keep the bundles ASCII.
const BRANCH = /^((?:\u2502 {2}| {3})*)([\u251c\u2570])\u2500 (.*)$/;
const TIME_UNITS = new Map([
  ...DURATION_UNITS,
  ['ps', 1e-3],
  ['μs', 1e3],
  ['m', 60 * SECOND],
  ['h', 3600 * SECOND],
  ['d', 86_400 * SECOND],
]);
const SIZE_UNITS = new Map([
  ['', 1],
  ['B', 1],
  ...[...'KMGTP'].flatMap((prefix, at) => [
    [`${prefix}B`, 1000 ** (at + 1)] as const,
    [`${prefix}iB`, 1024 ** (at + 1)] as const,
  ]),
]);

export function readDivan(text: string): Reading {
  const lines = consoleLines(text);
  const tables = tablesIn(lines);
  const read = tables.flatMap(({ rows }) => {
    // Divan prints no line for what allocates nothing, so only the other rows show that allocations were counted.
    const countsAllocations = rows.some(({ below }) =>
      below.some(([first]) => /(?:alloc|grow|shrink):$/.test(first ?? '')),
    );
    return rows.filter(isMeasured).map((row) => readCase(row, countsAllocations));
  });
  const cases = [...groupBy(read, ({ key }) => key)].map(([key, [first, ...others]]) => {
    const failure = `appears ${others.length + 1} times, so keep one run in a file, and give each bench target a name of its own`;
    return others.length === 0 ? first : { key, sections: {}, failure };
  });
  const skipped = tables.flatMap(({ rows }) => rows.filter(({ cells }) => cells[0] === '(ignored)').map(keyOf));
  const unfinished = tables.find(({ rows }) => !isFinished(rows.at(-1)));
  const last = unfinished?.rows.at(-1);
  const damage = unfinished && cutOff(`in the table of \`${unfinished.name}\`${last ? `, at \`${keyOf(last)}\`` : ''}`);
  return { format: 'divan', cases, faults: cargoFaults(lines, damage), notices: skippedNotes(skipped) };
}

function tablesIn(lines: readonly string[]): Table[] {
  const tables: Table[] = [];
  let above: Row[] = [];
  let indent = 0;
  for (const whole of lines) {
    const [, name, separator] = HEADER.exec(whole) ?? [];
    if (name) {
      if (separator !== '│') throw new InputError("its table's lines are garbled, so save Divan's output as UTF-8");
      tables.push({ name, rows: [] });
      [above, indent] = [[], whole.indexOf(name)];
    }
    const table = tables.at(-1);
    if (name || !table) continue;
    const line = whole.slice(indent);
    const [, trunk = '', branch, rest] = BRANCH.exec(line) ?? [];
    if (rest === undefined) {
      const cells = line.split('│').map((cell) => cell.trim());
      if (cells.length >= COLUMNS) table.rows.at(-1)?.below.push(cells.slice(-COLUMNS));
      continue;
    }
    const [first = '', ...others] = rest.split('│').map((cell) => cell.trim());
    const fastest = others[0] ? /\s(\S+ \S+)$/.exec(first)?.[1] : /\(ignored\)$/.exec(first)?.[0];
    above = above.slice(0, trunk.length / 3);
    const parent = above.at(-1);
    const row = {
      path: [...(parent?.path ?? [table.name]), first.slice(0, first.length - (fastest?.length ?? 0)).trim()],
      cells: [fastest ?? '', ...others],
      endsTable: branch === '╰' && (parent?.endsTable ?? true),
      below: [],
    };
    above.push(row);
    table.rows.push(row);
  }
  return tables;
}

function isMeasured({ cells }: Row): boolean {
  return cells.length === COLUMNS && cells.slice(1).every(Boolean);
}

function isFinished(last: Row | undefined): boolean {
  return last?.endsTable === true && (isMeasured(last) || last.cells[0] === '(ignored)');
}

function keyOf({ path }: Row): string {
  return path.join('::');
}

function readCase(row: Row, countsAllocations: boolean): Case & { key: string } {
  const key = keyOf(row);
  const [min, max, p50, mean = Number.NaN] = row.cells.map((cell) => amountIn(cell, TIME_UNITS));
  const identity = { origin: { kind: 'divan', path: key }, boundsOptional: true };
  const { sections, failure } = timedCase(
    { scale: 1, mean, count: decimalOf(row.cells[MEAN + 1]), more: { min, max, p50 } },
    { ...identity, rounding: { avg: lastDigitOf(mean) } },
  );
  const alloc = countsAllocations && !failure ? { ...identity, ...allocationOf(row) } : undefined;
  return { key, failure, sections: { ...sections, 'benchmarks.alloc': alloc } };
}

/** A heading is followed by a count and a size. Growing a block counts as allocating what is added. */
function allocationOf({ below }: Row): Measured {
  const sumAfter = (distance: number) =>
    below.reduce(
      (sum, [heading], at) =>
        heading === 'alloc:' || heading === 'grow:' ? sum + amountIn(below[at + distance]?.[MEAN], SIZE_UNITS) : sum,
      0,
    );
  const avg = sumAfter(2);
  return { ...amountsOf({ avg, allocs: sumAfter(1) }), rounding: avg >= 1000 ? { avg: lastDigitOf(avg) } : undefined };
}

function amountIn(cell: string | undefined, units: ReadonlyMap<string, number>): number {
  const [digits, unit = ''] = cell?.split(' ') ?? [];
  return decimalOf(digits) * (units.get(unit) ?? Number.NaN);
}

/** Divan keeps four digits, and drops the zeros at their end. Below 1 ns, the 0 before the point is one of the four. */
function lastDigitOf(value: number): number {
  return 10 ** (Math.floor(Math.log10(Math.max(1, value))) - 3);
}
