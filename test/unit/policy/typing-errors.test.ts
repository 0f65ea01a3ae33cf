import fc from 'fast-check';
import { parse as parseToml } from 'smol-toml';
import { expect, it } from 'vitest';
import type { Dialect } from '../../../server/src/policy/catalogue';
import { applyChanges } from '../../../server/src/policy/edits';
import { fixesFor } from '../../../server/src/policy/fixes';
import { parsePolicy } from '../../../server/src/policy/parse';
import { parseTolerant } from '../../../server/src/policy/tolerant/parse';
import { mentionsIn, type Word } from '../../../server/src/policy/tolerant/tree';
import { everydayFiles } from './shapes';

/** Every way of making one kind of error in a valid text. */
type Slip = (text: string) => string[];

const splice = (text: string, start: number, end: number, put: string) => text.slice(0, start) + put + text.slice(end);

/** Changes a mark that is syntax, and so stands in no comment and within no string. */
const atMarks =
  (marks: string, put: (mark: string) => string): Slip =>
  (text) =>
    [...text.matchAll(/#.*|"[^"\n]*"|[^\w\s]/g)]
      .flatMap(({ 0: token, index }) => (token.startsWith('"') ? [index, index + token.length - 1] : [index]))
      .filter((at) => marks.includes(text.charAt(at)))
      .map((at) => splice(text, at, at + 1, put(text.charAt(at))));

const atWords =
  (role: 'key' | 'value', change: (word: Word, source: string) => string): Slip =>
  (text) =>
    mentionsIn(parseTolerant(text))
      .filter((mention) => mention.role === role)
      .map(({ word }) => splice(text, word.start, word.end, change(word, text.slice(word.start, word.end))));

const SLIPS: Record<string, Slip> = {
  'a quote left out': atMarks('"', () => ''),
  'a bracket left out': atMarks('[]{}', () => ''),
  'a comma or an equals sign left out': atMarks(',=', () => ' '),
  'a mark typed twice': atMarks('"[]{},=', (mark) => mark + mark),
  'the wrong quote': atMarks('"', () => "'"),
  'curly quotes': atWords('value', ({ quote, text }, source) => (quote ? `“${text}”` : source)),
  'no quotes': atWords('value', ({ text }, source) => (/^[\w:* ]+$/.test(text) ? text : source)),
  'needless quotes': atWords('value', ({ text }) => `"${text}"`),
  'a capital': atWords('value', (_, source) => source.replace(/^[tf]/, (first) => first.toUpperCase())),
  'a unit in lower case and without its space': atWords('value', (_, source) =>
    /^"\d/.test(source) ? source.replace(' ', '').toLowerCase() : source,
  ),
  'a letter left out of a key': atWords('key', (_, source) => source.replace(/^([a-z])[a-z]([a-z_]{2})/, '$1$2')),
  'two letters swapped in a key': atWords('key', (_, source) => source.replace(/^([a-z])([a-z])([a-z])/, '$1$3$2')),
  'a line typed twice': (text) =>
    [...text.matchAll(/^[ \t]*\w+ ?= ?[\w"]+(?=\r?\n)/gm)].map(({ 0: line, index }) =>
      splice(text, index, index, line + (text.includes('\r') ? '\r\n' : '\n')),
    ),
};

function contentOf(text: string, dialect: Dialect) {
  const { problems, tree } = parsePolicy(text, { dialect });
  const errors = problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
  const comments = tree.comments.map(({ start, end }) => text.slice(start, end)).sort();
  return { errors, comments, meaning: errors.length === 0 && JSON.stringify(parseToml(text.replace('\uFEFF', ''))) };
}

it.each(Object.entries(SLIPS))('after %s, each fix is valid and a preferred one restores the file', (_, slip) => {
  let [tried, restored] = [0, 0];
  const property = fc.property(everydayFiles, fc.nat(), ({ text, dialect }, choice) => {
    const slips = slip(text).filter((each) => each !== text);
    const file = parsePolicy(slips[choice % slips.length] ?? text, { dialect });
    fc.pre(file.policy === undefined);
    const original = contentOf(text, dialect);
    const fixes = file.problems.filter(({ severity }) => severity === 'error').flatMap((each) => fixesFor(file, each));
    const meanings = fixes.map(({ title, edits, preferred }) => {
      const fixed = applyChanges(file.text, edits);
      const { errors, comments, meaning } = contentOf(fixed, dialect);
      const story = `${title} in\n${file.text}\ngave\n${fixed}`;
      expect({ errors, comments }, story).toEqual({ errors: [], comments: original.comments });
      if (preferred) expect(meaning, story).toBe(original.meaning);
      expect(fixed, story).not.toMatch(text.includes('\r\n') ? /[^\r]\n/ : /\r/);
      return meaning;
    });
    tried++;
    if (meanings.includes(original.meaning)) restored++;
  });
  fc.assert(property, { seed: 20_261_227, numRuns: 40, endOnFailure: true });
  // Offering nothing would meet every check above.
  expect(restored / tried).toBeGreaterThanOrEqual(0.9);
});
