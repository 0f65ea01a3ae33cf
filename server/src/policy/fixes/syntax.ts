import { applyChanges, changeBetween, type Editable, insertion, replacement, type TextChange } from '../edits/change';
import type { Span } from '../model';
import type { Proposal } from '../problems';
import { parseTolerant } from '../tolerant/parse';
import { mentionsIn } from '../tolerant/tree';
import { indentAt, lineAt, lineBreakOf, lineEnd } from '../toml/lines';
import { meaningOf } from '../toml/repair';
import { writeString } from '../toml/write';

/** How far from the fault, and from the statement's two ends, a slip is looked for. */
const REACH = 120;
const LONGEST_STATEMENT = 8000;

const STRING = /"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/.source;
const STRING_OR_COMMENT = new RegExp(`${STRING}|#.*`, 'g');
const CURLY_STRING =
  /[\u201c\u201d\u201e"][^\u201c\u201d"\n]*[\u201c\u201d]|[\u201c\u201d][^"\n]*"|[\u2018\u2019][^\n]*?\u2019(?!\w)/;
const FOREIGN = new RegExp(`${CURLY_STRING.source}|${STRING}|#.*|\\p{Zs}|\\p{Cf}`, 'gu');

/** A line of a long array on which there is nothing to mend, unless it is the last. */
const SOUND_ITEM = /^\s*"[^"\\]*",\s*(?:#.*)?$/;

/** Missing marks, each with what must stand around the place where it goes. */
const MISSING: readonly (readonly [mark: string, place: RegExp, cost?: number])[] = [
  ['"', /\S.|.\S/s],
  ["'", /\S.|.\S/s],
  [']', /\S./s],
  [' }', /\S./s],
  [',', /\S./s],
  [' =', /\S./s],
  ['[', /.\S/s],
  ['{ ', /.\S/s],
  ['"]', /\S./s, 0.5],
  ['" }', /\S./s, 0.5],
  [']]', /\S./s, 0.5],
];

/** Marks that may be surplus, or typed in place of another. */
const MISTYPED: Readonly<Record<string, readonly string[]>> = {
  '"': ['', "'"],
  "'": ['', '"'],
  '[': ['', '{'],
  ']': ['', '}'],
  '{': ['', '['],
  '}': ['', ']'],
  ',': ['', '.'],
  '.': ['', ','],
  ';': ['', ','],
  '=': [''],
  ' ': ['_', '.'],
};

/**
 * Readings of a statement that is not TOML. Habits from other formats are mended together. After that, every
 * way of adding, dropping or swapping one mark is tried, and those that parse are ranked by how odd they read.
 */
export function mendSyntax({ text }: Editable, statement: Span, fault: number): Proposal[] {
  const written = text.slice(statement.start, statement.end);
  if (written.length > LONGEST_STATEMENT) return [];
  const plain = withoutForeignSyntax(written);
  const readings = [
    { text: plain, cost: 0 },
    { text: withQuotes(plain), cost: 0 },
    { text: closedBelow(plain, lineBreakOf(text) + indentAt(text, statement.start)), cost: 0 },
    ...(meaningOf(plain) ? [] : singleEdits(plain, fault - statement.start)),
  ];
  const meanings = new Set<string>();
  return readings.flatMap((reading): Proposal[] => {
    const meaning = meaningOf(reading.text);
    if (meaning === undefined || meanings.has(meaning)) return [];
    meanings.add(meaning);
    const change = changeBetween(written, reading.text);
    const edit = { ...change, start: statement.start + change.start, end: statement.start + change.end };
    return [{ edits: [edit], cost: reading.cost + oddness(reading.text) }];
  });
}

/** What comes along from web pages, word processors, YAML and Windows paths. Comments stay as they are. */
function withoutForeignSyntax(statement: string): string {
  const plain = (token: string) => {
    if (/^[\p{Zs}\p{Cf}]$/u.test(token)) return /\p{Zs}/u.test(token) ? ' ' : '';
    if (token.startsWith('#') || token.startsWith("'")) return token;
    const quoted = `"${token.slice(1, -1)}"`;
    return meaningOf(`a = ${quoted}`) ? quoted : quoted.replace(/\\\\?/g, '\\\\');
  };
  // After a missing quote, a comment looks like part of a string, so each line is cut where one may start.
  return statement
    .replace(/^.*?(?=(?:^|[ \t])#|$)/gm, (code) => code.replace(FOREIGN, plain))
    .replace(/^([\w.]+)\s*:\s*/, '$1 = ');
}

/** Quotes each bare value that TOML cannot read. Whether it should be text at all is the next step's business. */
function withQuotes(statement: string): string {
  const bare = mentionsIn(parseTolerant(statement)).filter(
    ({ role, word }) => role === 'value' && !word.quote && !meaningOf(`a = ${word.text}`),
  );
  return applyChanges(
    statement,
    bare.map(({ word }) => replacement(word, writeString(word.text))),
  );
}

/** An array with an item on each line gets its bracket on a line of its own. */
function closedBelow(statement: string, newLine: string): string {
  const { value } = parseTolerant(statement).blocks[0]?.pairs[0] ?? {};
  if (!value || lineEnd(statement, 0) >= value.end) return statement;
  return applyChanges(statement, [insertion(lineEnd(statement, value.end), `${newLine}]`)]);
}

type Slip = TextChange & { readonly cost?: number };

function singleEdits(statement: string, fault: number): { text: string; cost: number }[] {
  const end = statement.replace(/(?:\n[ \t]*(?:#.*)?\r?)*$/, '').length;
  const swaps: Slip[] = [];
  const additions: Slip[] = [];
  for (let at = 0; at <= end; at++) {
    if (Math.min(at, Math.abs(at - fault), end - at) > REACH) continue;
    if (SOUND_ITEM.test(lineAt(statement, at)) && lineEnd(statement, at) < end) continue;
    const around = (statement[at - 1] ?? ' ') + (statement[at] ?? ' ');
    if (/\w\w/.test(around)) continue;
    // Without its point, `.5` would be ten times as large.
    const isPoint = /^[^.]\.\d/.test(statement.slice(at - 1, at + 2));
    for (const mark of (!isPoint && MISTYPED[statement.charAt(at)]) || []) {
      swaps.push(replacement({ start: at, end: at + 1 }, mark));
    }
    for (const [mark, place, cost] of MISSING) if (place.test(around)) additions.push({ ...insertion(at, mark), cost });
  }
  return [...swaps, ...additions].map((change) => ({
    text: applyChanges(statement, [change]),
    cost: change.cost ?? 0,
  }));
}

/** Signs that a string has swallowed what stood after it. `#12` may as well be part of a message, so it is no sign. */
function oddness(statement: string): number {
  const strings = [...statement.matchAll(STRING_OR_COMMENT)].flatMap(([token]) =>
    token.startsWith('#') ? [] : token.slice(1, -1),
  );
  const count = (text: string, marks: RegExp) => text.match(marks)?.length ?? 0;
  return strings.reduce(
    (sum, text) =>
      sum +
      4 * count(text, /\s#(?!\d)/g) +
      count(text, /^[\s,]|[\s,]$|, |^["']|["']$/g) +
      Math.abs(count(text, /[[{]/g) - count(text, /[\]}]/g)),
    0,
  );
}
