import { expect, test } from 'vitest';
import type { OutlineItem } from '../../../server/src/authoring/model';
import { folding, outline } from '../../../server/src/authoring/outline';

const TEXT = `# One
# Two
pr_check = "fail" # beside

[functions.alloc]
ignore = [
  "a",
]

# About the budget
[[functions.budgets]]
match = "app::*"
alloc = { avg = "1 KB"
[sql.
`;

const lines = (items: readonly OutlineItem[], indent = ''): string[] =>
  items.flatMap(({ name, detail, children }) => [
    `${indent}${name}${detail ? `: ${detail}` : ''}`,
    ...lines(children, `${indent}  `),
  ]);

test.each(['\n', '\r\n'])('a half-typed file with %j', (lineEnd) => {
  const text = TEXT.replaceAll('\n', lineEnd);
  expect(lines(outline(text))).toEqual([
    'pr_check: "fail"',
    'functions.alloc',
    '  ignore: [ "a", ]',
    'functions.budgets: app::*',
    '  match: "app::*"',
    '  alloc: { avg = "1 KB"',
    '    avg: "1 KB"',
    'sql.',
  ]);
  const line = (offset: number) => text.slice(0, offset).split('\n').length;
  expect(folding(text).map(({ kind, start, end }) => `${kind} ${line(start)}-${line(end)}`)).toEqual([
    'comment 1-2',
    'region 5-8',
    'region 6-8',
    'region 11-13',
  ]);
});
