/** One function of the made-up crate `shop`, with what was measured. */
export interface Measured {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly calls: number;
  /** The average in the baseline and in head, in nanoseconds. Without one, that side lacks the function. */
  readonly base?: number;
  readonly head?: number;
}

export const FUNCTIONS_PER_FILE = 10;
const FILES_PER_FOLDER = 50;
const AREAS = ['billing', 'catalog', 'checkout', 'delivery', 'ledger', 'pricing', 'search', 'storage'];
const VERBS = ['load', 'parse', 'validate', 'merge', 'render', 'encode', 'resolve', 'flush', 'index', 'settle'];
const NOUNS = ['order', 'invoice', 'basket', 'refund', 'parcel', 'coupon', 'account'];
const HEADER = ['use std::collections::BTreeMap;', ''];

/** The functions of the first files. About 3% regress, 2% improve, 1% come or go, and the rest move by noise. */
export function measuredFunctions(files: number): Measured[] {
  const random = seededRandom();
  return Array.from({ length: files * FUNCTIONS_PER_FILE }, (_, index) => {
    const [file, place] = [Math.floor(index / FUNCTIONS_PER_FILE), index % FUNCTIONS_PER_FILE];
    const base = Math.round(300 * 10 ** (random() * 4));
    // The first function always regresses, so that its file has a mark to wait for.
    const fate = index === 0 ? 0 : random();
    const factor = fate < 0.03 ? 1.25 + random() : fate < 0.05 ? 0.5 + random() / 4 : 0.95 + random() / 10;
    return {
      name: ['shop', ...moduleOf(file), nameOf(file, place)].join('::'),
      file: pathOf(file),
      line: HEADER.length + place * linesOf('').length + 2,
      calls: 100 + Math.floor(random() * 5000),
      base: fate > 0.995 ? undefined : base,
      head: fate > 0.99 && fate <= 0.995 ? undefined : Math.round(base * factor),
    };
  });
}

export function moduleOf(file: number): [folder: string, file: string] {
  const folder = Math.floor(file / FILES_PER_FOLDER);
  return [`${AREAS[folder % AREAS.length]}_${folder}`, `${NOUNS[file % NOUNS.length]}_${file}`];
}

export function pathOf(file: number): string {
  return `src/${moduleOf(file).join('/')}.rs`;
}

export function sourceOf(file: number): string {
  const functions = Array.from({ length: FUNCTIONS_PER_FILE }, (_, place) => linesOf(nameOf(file, place)));
  return [...HEADER, ...functions.flat()].join('\n');
}

/** Names recur from file to file, as they do in real code. */
function nameOf(file: number, place: number): string {
  return `${VERBS[place]}_${NOUNS[(file + place) % NOUNS.length]}`;
}

function linesOf(name: string): string[] {
  return [
    '#[hotpath::measure]',
    `pub fn ${name}(prices: &BTreeMap<String, u64>, limit: u64) -> Option<u64> {`,
    '    let mut sum = 0;',
    '    for (item, price) in prices.iter().filter(|(_, price)| **price < limit) {',
    '        sum += price * item.len() as u64;',
    '    }',
    '    (sum > 0).then_some(sum)',
    '}',
    '',
  ];
}

/** Park and Miller's generator, so that every run measures the same data. */
function seededRandom(): () => number {
  let state = 20_240_229;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}
