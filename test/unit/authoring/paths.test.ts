import { expect, test } from 'vitest';
import { pathAdvice } from '../../../server/src/authoring/advice/paths';
import { applyChanges } from '../../../server/src/policy/edits';
import { filesAround } from '../../../server/src/workspace/project-files';
import { accept, labels } from './accept';

const files = filesAround('examples/k6/hotpath/benchmarks.toml');

function advice(line: string): string[][] {
  const text = `[k6]\n${line}`;
  return pathAdvice(text, files).map(({ code, span, fixes }) => [
    code,
    text.slice(span.start, span.end),
    ...fixes().map(({ edits }) => applyChanges(text, edits).slice('[k6]\n'.length)),
  ]);
}

test.each([
  ['head = "results/haed" # new', ['misspelt-path', '"results/haed"', 'head = "results/head" # new']],
  [
    'base = ["results/base", "reslts/base"]',
    ['misspelt-path', '"reslts/base"', 'base = ["results/base", "results/base"]'],
  ],
  ['harness = ["load"]', ['misspelt-path', '"load"', 'harness = ["load.js"]']],
  ['head = "out/summary.json"', ['missing-path', '"out/summary.json"']],
])('%s is marked', (line, expected) => expect(advice(line)).toEqual([expected]));

test.each(['head = "./results/head"', 'base = "main"', 'command = ["no/such"]'])('%s is not', (line) =>
  expect(advice(line)).toEqual([]),
);

test('paths are completed, two levels at a time', () => {
  const context = { kind: 'benchmarks', files } as const;
  expect(labels('[k6]\nhead = "‸"', context)).toEqual(expect.arrayContaining(['load.js', 'results', 'results/head']));
  expect(accept('[k6]\nbase = ["results/b‸"]', 'results/base', context)).toBe('[k6]\nbase = ["results/base"]');
  expect(labels('[k6]\ncommand = ["‸"]', context)).toEqual([]);
});
