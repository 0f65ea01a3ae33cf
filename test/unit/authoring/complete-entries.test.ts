import { expect, test } from 'vitest';
import { complete } from '../../../server/src/authoring/completion';
import { matches } from '../../../server/src/policy/pattern';
import { accept, applied, labels, offered } from './accept';
import { compared, entry, policyOf, table } from './results';

const IGNORE = '[functions.alloc]\nignore = ';
const names = ['app::db::load', 'app::db::save', 'app::render'];
const timing = table('functions.timing', [entry('app::db::load', 1500), 'app::sleep']);
const context = { results: [compared([timing, table('functions.alloc', names)])] };

test("a section's entries, then their modules", () => {
  expect(labels(`${IGNORE}[‸]`, context)).toEqual([...names, 'app::*', 'app::db::*']);
  expect(labels('[functions]\nignore = [‸]', context)).toContain('app::sleep');
});

test('what is typed chooses, and what is listed is left out', () => {
  expect(labels(`${IGNORE}["app::db::load", "DB‸"]`, context)).toEqual(['app::db::save', 'app::db::*']);
  expect(labels(`${IGNORE}["*::re‸`, context)).toEqual(['app::render']);
  expect(accept(`${IGNORE}["app::d‸]`, 'app::db::*', context)).toBe(`${IGNORE}["app::db::*"]`);
});

test('each shows its figures', () => {
  const details = (marked: string) => offered(marked, context).map(({ detail }) => detail);
  expect(details(`${IGNORE}["app::db‸"]`)).toEqual([
    'avg 1.0 KB, total 10.0 KB, calls 10',
    'avg 1.0 KB, total 10.0 KB, calls 10',
    '2 entries',
  ]);
  expect(details('[[functions.budgets]]\nmatch = "load‸')).toEqual(['timing avg 1.50 µs, alloc avg 1.0 KB, calls 10']);
});

test('a budget is not offered an entry that head lacks', () => {
  const results = [compared([table('functions.alloc', ['new'])], [table('functions.alloc', ['old'])])];
  expect(labels('[[functions.budgets]]\nmatch = ‸', { results })).toEqual(['new']);
  expect(labels(`${IGNORE}[‸]`, { results })).toEqual(['new', 'old']);
});

test('a composite key gets a trailing star that takes in no other query', () => {
  const keys = ['SELECT a | GET / | x', 'SELECT a | - | y', 'SELECT a, b | - | -', 'DELETE | - | -'];
  const patterns = labels('[sql]\nignore = [‸]', { results: [compared([table('sql.timing', keys)])] });
  expect(patterns).toEqual(['SELECT a | *', keys[0], keys[1], 'SELECT a, b*', 'DELETE*']);
  expect(patterns.map((pattern) => keys.filter((key) => matches(pattern, key)).length)).toEqual([2, 1, 1, 1, 1]);
});

test('thread names have no wildcards', () => {
  const results = [compared([table('threads.alloc', ['main', 'pool.1'])])];
  expect(labels('[threads]\nnames = [‸]', { results })).toEqual(['main', 'pool.1']);
});

test("a gate's relative_to and higher_is_better", () => {
  const of = (section: string) => ({ kind: 'gate' as const, results: [compared([table(section, ['A.b'])])] });
  expect(labels('[[benchmarks.budgets]]\nrelative_to = "‸"', of('benchmarks.timing'))).toEqual(['A.b', 'A.*']);
  expect(labels('[custom]\nhigher_is_better = ["‸"]', of('custom.reading'))).toEqual(['A.b', 'A.*']);
});

test.each(['say "hi"', "it's", 'a\\b', 'two\nlines', '\x1b[31m', '$1 }', '__proto__', '😀'])('%j stays text', (key) => {
  const marked = `${IGNORE}['‸']`;
  const [item] = offered(marked, { results: [compared([table('functions.alloc', [key])])] });
  expect(item?.snippet).toBeUndefined();
  expect(item && policyOf(applied(marked, item)).sections[0]?.ignore[0]?.value).toBe(key);
});

test('a list that holds every entry is whole, so that the editor narrows it by the names themselves', () => {
  const { items, incomplete } = complete(`${IGNORE}["app`, IGNORE.length + 5, 'policy', context.results);
  expect([items.slice(0, 3).map(({ filterText }) => filterText), incomplete]).toEqual([
    names.map((name) => `"${name}`),
    false,
  ]);
});

test('100,000 entries give a short list that narrows to any of them', () => {
  const keys = Array.from({ length: 100_000 }, (_, index) => `app::m${index % 500}::f${index}`);
  const results = [compared([table('functions.alloc', keys)])];
  const { items, incomplete } = complete(`${IGNORE}["`, IGNORE.length + 2, 'policy', results);
  expect([items.length, incomplete]).toEqual([125, true]);
  expect(labels(`${IGNORE}["f99999‸`, { results })).toEqual(['app::m499::f99999']);
});
