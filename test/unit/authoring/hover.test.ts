import { expect, test } from 'vitest';
import { hover } from '../../../server/src/authoring/hover';
import type { FileKind } from '../../../server/src/policy/file-kind';

function check(marked: string, kind: FileKind = 'policy') {
  const text = marked.replace('‸', '');
  const found = hover(text, marked.indexOf('‸'), kind);
  return found && { word: text.slice(found.start, found.end), markdown: found.markdown };
}

test.each([
  ['[functions.alloc]\nmin_per‸cent_change = 5', 'min_percent_change', ['between 0 and 1000', 'Built-in value: `20`']],
  ['server = { alloc.min_per‸cent_change =', 'min_percent_change', ['Built-in value: `2`']],
  ['[func‸tions.alloc]', 'functions', ['the full function name', '`functions.icount`']],
  ['[functions.al‸loc', 'alloc', ['`judged = true`', '`hotpath-alloc`']],
  ['[[sql.bud‸gets]]', 'budgets', ['at most 20 rules']],
  ['[io.flow]\r\nmetrics = ["bytes_‸per_sec"]', '"bytes_per_sec"', ['Unit: bytes per second', 'a drop is worse']],
  ['[[sql.budgets]]\ntiming = { "p9‸9.9" = "1 s" }', '"p99.9"', ['percentile', 'Unit: duration', 'a rise is worse']],
  ['pr_‸check = "fail"', 'pr_check', ['`"failures_only"`', 'Built-in value: `"off"`']],
  ['pr_check = "rep‸ort"', '"report"', ['never fails']],
])('%j', (marked, word, phrases) => {
  expect(check(marked)?.word).toBe(word);
  for (const phrase of phrases) expect(check(marked)?.markdown).toContain(phrase);
});

test('a gate and benchmarks.toml have their own keys', () => {
  expect(check('pr_‸check = "fail"', 'gate')?.markdown).toContain('Built-in value: `"fail"`');
  expect(check('[api]\nservice.ready‸_port = 1', 'benchmarks')?.markdown).toContain('between 1 and 65535');
});

test.each(['# pr_‸check', '[load.ti‸ming]', 'nop‸e = 1', '[sql.timing]\nmetrics = ["nop‸e"]'])(
  'nothing at %j',
  (marked) => expect(check(marked)).toBeUndefined(),
);

test('a name that the user wrote stays text', () => {
  const markdown = check('[api.env]\n"[x](command:quit) <b>‸" = "1"', 'benchmarks')?.markdown;
  expect(markdown).toContain('quit');
  expect(markdown).not.toMatch(/(?<!\\)\]\(|(?<!\\)<b/);
});
