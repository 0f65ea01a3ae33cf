import { describe, expect, it } from 'vitest';
import { decodePolicy } from '../../../server/src/policy/file-kind';
import { parsePolicy } from '../../../server/src/policy/parse';
import { nodeAt } from '../../../server/src/policy/toml/tree';
import { check } from './drawn';

const parse = (text: string) => parsePolicy(text, { dialect: 'policy' });
const messages = (text: string) => parse(text).problems.map(({ message }) => message);
const codes = (text: string) => parse(text).problems.map(({ code }) => code);
const budget = (line: string, resource = 'functions') => `[[${resource}.budgets]]\nmatch = "a"\n${line}\n`;

describe('keys', () => {
  it('marks a misspelt key alone, in every form', () => {
    check(`
      sql = { timing = { judged = true, min_chnage = 5 } }
                                        ^^^^^^^^^^ error: unknown-key
      http.timing.min_chnage = 5
                  ^^^^^^^^^^ error: unknown-key
      [functions.alloc]
      ignore = ["😀", 7]
                      ^ error: wrong-type
      "min_chnage" = 5
      ^^^^^^^^^^^^ error: unknown-key
      [functions.instructions]
                 ^^^^^^^^^^^^ error: unknown-key
      judged = true
    `);
  });

  it('words an unknown key as hotpath does, and suggests the nearest', () => {
    expect(messages('[functions.alloc]\nmin_chnage = 5')).toEqual([
      'unknown field `min_chnage`, expected one of `judged`, `fail_check`, `min_percent_change`, `metrics`, `min_calls`, `ignore`; did you mean `min_percent_change`?',
    ]);
    expect(messages('[functions.instructions]')[0]).toContain('did you mean `icount`?');
    expect(messages('[functions]\nbanana = 1')[0]).not.toContain('did you mean');
  });

  it('knows which resources take which keys', () => {
    check(`
      [threads]
      ignore = []
      ^^^^^^ error: unknown-key
      [threads.alloc]
      ignore = []
      ^^^^^^ error: unknown-key
      pr_check = "fail"
      ^^^^^^^^ error: misplaced-key
      [mutexes]
      min_percent_total = 1
      ^^^^^^^^^^^^^^^^^ error: unknown-key
      judged = true
      ^^^^^^ error: misplaced-key
      [[channels.budgets]]
      ^^^^^^^^^^^^^^^^^^^^ error: missing-key
      count = { min = 1 }
      ^^^^^ error: unknown-key
      [[sql.budgets]]
      mach = "a"
      ^^^^ error: unknown-key
    `);
  });

  it('treats the names of object members as ordinary unknown keys', () => {
    check(`
      __proto__.judged = true
      ^^^^^^^^^ error: unknown-key
      [functions.constructor]
                 ^^^^^^^^^^^ error: unknown-key
    `);
    expect(({} as { judged?: unknown }).judged).toBeUndefined();
  });

  it('keeps terminal escapes and line breaks out of messages', () => {
    expect(messages('"\\u001b[2J\\nx" = 1')[0]).toContain('`\\u001B[2J\\u000Ax`');
  });

  it('lets unknown keys pass as warnings that have no effect', () => {
    const lenient = (text: string) => parsePolicy(text, { dialect: 'policy', unknownKeys: 'warning' });
    const { problems, policy } = lenient('schedule = "daily"\n[threads]\nignore = ["*"]\nmin_percent_total = 50');
    expect(problems.map(({ severity }) => severity)).toEqual(['warning', 'warning', 'warning']);
    expect(policy?.resources[0]).toMatchObject({ ignore: [], minPercentTotal: { value: 0 } });
    expect(lenient('[[functions.budgets]]\nmach = "a"').policy).toBeUndefined();
    expect(lenient('[functions]\npr_check = "fail"').policy).toBeUndefined();
  });

  it("sends a gate's additions to the gate file", () => {
    const text = `
      on_added = "fail"
      ^^^^^^^^ error: gate-only
      [load.timing]
       ^^^^ error: gate-only
      [functions.alloc]
      min_change = "1 B"
      ^^^^^^^^^^ error: gate-only
      [[functions.budgets]]
      match = "a"
      relative_to = "b"
      ^^^^^^^^^^^ error: gate-only
      timing = { avg = "95%", p95 = { below = "5%" } }
                                    ^^^^^^^^^^^^^^^^ error: gate-only
    `;
    check(text);
    check(text.replace(/^ *\^.*\n/gm, ''), 'gate');
    expect(messages('[load.timing]')[0]).toContain('hotpath/gate.toml');
  });
});

describe('values', () => {
  it('reports every wrong value at once', () => {
    check(`
      pr_check = "Fail"
                 ^^^^^^ error: unknown-value
      [functions]
      min_percent_total = 100.5
                          ^^^^^ error: out-of-range
      ignore = "a"
               ^^^ error: wrong-type
      [functions.icount]
      judged = "yes"
               ^^^^^ error: wrong-type
      min_percent_change = nan
                           ^^^ error: out-of-range
      min_calls = 1.0
                  ^^^ error: wrong-type
      metrics = ["avg", "p95", "avg", "calls"]
                        ^^^^^ error: unknown-metric
                               ^^^^^ error: repeated-metric
                                      ^^^^^^^ error: unknown-metric
      [sql.timing]
      metrics = []
                ^^ error: empty
      min_calls = 99999999999999999999
                  ^^^^^^^^^^^^^^^^^^^^ error: out-of-range
    `);
    expect(messages('[functions.alloc]\nmin_percent_change = 5000')).toEqual([
      'functions.alloc.min_percent_change must be between 0 and 1000, got 5000',
    ]);
  });

  it.each(['p95.0', 'p095', 'P95', 'p99.90', 'p.5', 'p101', 'P'])('refuses the percentile %s', (name) => {
    expect(codes(`[sql.timing]\nmetrics = ["p0", "p99.9", "p100", "${name}"]`)).toEqual(['unknown-metric']);
  });

  it.each([
    ['timing', '250 us', 250_000],
    ['timing', '250 µs', 250_000],
    ['timing', ' 1.5   s ', 1.5e9],
    ['timing', '1e3 ns', 1000],
    ['timing', '1.4 ns', 1],
    ['alloc', '0 B', 0],
    ['alloc', '1.5 KB', 1536],
    ['alloc', '0.5 TB', 2 ** 39],
  ])('reads the %s limit "%s"', (family, text, amount) => {
    expect(parse(budget(`${family}.avg = "${text}"`)).policy?.budgets[0]?.limits[0]?.limit.value.amount).toBe(amount);
  });

  it.each([
    ...['5ms', '2 min', '-5 ms', 'inf ms', '250 μs', '5\\tms', '1 KB', '1e30 s', '', '95%'].map((text) => [
      'timing',
      text,
    ]),
    ...['1KB', '1 kb', '1 KiB', '1.5 B', '1,000 B', '1_000 B', '10 MB/s', '5 ms'].map((text) => ['alloc', text]),
  ])('refuses the %s limit "%s"', (family, text) => {
    expect(codes(budget(`${family}.avg = "${text}"`))).toEqual(['bad-quantity']);
  });

  it('gives each kind of limit its own TOML type', () => {
    expect(codes(budget('alloc = { bytes_per_request = 1.5 }\ntiming = { status_5xx = 0 }', 'server'))).toEqual([]);
    expect(codes(budget('flow = { bytes_per_sec = "10 MB" }', 'io'))).toEqual([]);
    expect(codes(budget('alloc = { bytes_per_request = "1 KB" }', 'server'))).toEqual(['bad-quantity']);
    expect(codes(budget('timing = { status_5xx = 1.0, avg = 5 }', 'server'))).toEqual(['bad-quantity', 'bad-quantity']);
  });

  it('holds the limits on patterns, rules and messages', () => {
    const patterns = (count: number) => `sql.ignore = [${'"a",'.repeat(count)}]`;
    const rules = (count: number) => budget('').repeat(10) + budget('', 'sql').repeat(count - 10);
    const message = (count: number) => budget(`message = "${'é'.repeat(count)}"`);
    expect([patterns(64), rules(20), message(128)].flatMap(codes)).toEqual([]);
    expect([patterns(66), rules(22), message(129)].flatMap(codes)).toEqual(['too-many', 'too-many', 'too-long']);
  });

  it('warns of what cannot work, and still gives a policy', () => {
    const text = `
      [functions.timing]
      fail_check = true
                   ^^^^ warning: unjudged-fail-check
      [[functions.budgets]]
      match = "a"
      calls = { min = 5, max = 2 }
                      ^ warning: min-above-max
      icount = { avg = 100 }
      ^^^^^^ warning: undocumented-budget
      [[functions.budgets]]
      match = "b"
      calls.max = 0
                  ^ warning: min-above-max
      alloc = { avg = "1 KB", }
      ^^^^^^^^^^^^^^^^^^^^^^^^^ warning: toml-version
    `;
    check(text);
    expect(parse(text.replace(/^ *\^.*\n/gm, '')).policy?.budgets).toHaveLength(2);
  });
});

describe('broken text', () => {
  it('reports each broken statement once, beside the other problems', () => {
    check(`
      [functions.alloc]
      min_per
      ^^^^^^^ error: syntax
      judgd = true
      ^^^^^ error: unknown-key
      ignore = [
        "a"
        "b",
        ^^^ error: syntax
      ]
      min_calls = 1
      min_calls = 2
      ^^^^^^^^^ error: duplicate-key
      [functions.timing
      ^^^^^^^^^^^^^^^^^ error: syntax
      min_calls = 3
      [sql.timing]
      metrics = ["avg",
      ^^^^^^^^^^^^^^^^^ error: syntax
      judged = 1
               ^ error: wrong-type
      [sql.timing]
      ^^^^^^^^^^^^ error: duplicate-key
      judged = true
      [[sql.budgets]]
      match = "a # hot
              ^^ error: syntax
      timing = {
        avg = 5ms,
              ^^^ error: syntax
        p95 = "1 ms",
      }
    `);
  });

  it.each([
    ['min_per', 'a key needs `=` and a value after it'],
    ['[sql.timing', 'the header has no closing `]`'],
    ['pr_check = "fail\r\n', 'the string has no closing quote on its line'],
    ['pr_check =\n', 'the key has no value'],
    ['pr_check =\u00A0"fail"', '`\\u00A0`, an odd space'],
    ['```toml', 'Markdown fence'],
    ['pr_check = report', 'text needs quotes around it'],
    ['sql.ignore = ["C:\\dir"]', 'write a backslash twice, or use single quotes'],
  ])('says what %j lacks', (text, cause) => {
    expect(messages(text)).toEqual([expect.stringContaining(cause)]);
  });

  it('keeps the rest of the tree', () => {
    const { tree, policy } = parse('[functions.alloc]\nignore = ["a\nmin_calls = 7\n');
    expect(nodeAt(tree, ['functions', 'alloc', 'min_calls'])).toMatchObject({ value: 7, span: { line: 3 } });
    expect(policy).toBeUndefined();
  });

  it('refuses a blank file but not one of comments', () => {
    expect(['', ' \r\n', '\uFEFF'].flatMap(codes)).toEqual(['blank', 'blank', 'blank']);
    expect(parse('# Nothing yet.').policy?.sections).toEqual([]);
  });

  it('counts its size in bytes', () => {
    expect(codes(`#${'x'.repeat(65_535)}`)).toEqual([]);
    expect(codes(`#${'x'.repeat(65_534)}é`)).toEqual(['too-large']);
  });

  it('survives nesting and long tokens up to that size', () => {
    expect(codes(`a = ${'['.repeat(30_000)}${']'.repeat(30_000)}`)).toEqual(['too-deep']);
    expect(codes(`a = ${'{b='.repeat(15_000)}1${'}'.repeat(15_000)}`)).toEqual(['too-deep']);
    expect(codes(`${'a.'.repeat(30_000)}a = 1`)).toEqual(['too-deep']);
    expect(codes(`sql.ignore = ["${'a'.repeat(65_000)}"]`)).toEqual([]);
    expect(codes(budget(`timing.avg = "${'1'.repeat(65_000)}x ms"`))).toEqual(['bad-quantity']);
    expect(codes('?\n'.repeat(30_000))).toHaveLength(20);
  });

  it('names the encoding when it is not UTF-8', () => {
    const text = 'pr_check = "fail" # é\n';
    expect(decodePolicy(Buffer.from(`\uFEFF${text}`))).toBe(text);
    expect(() => decodePolicy(Buffer.from(`\uFEFF${text}`, 'utf16le'))).toThrow('not valid UTF-8');
    expect(() => decodePolicy(Buffer.from(text, 'latin1'))).toThrow('not valid UTF-8');
    expect(messages(decodePolicy(Buffer.from('[sql.timing]', 'utf16le')))[0]).toContain('UTF-16');
    expect(messages('[sql.timing]\rjudged = true\r')[0]).toContain('carriage return');
  });
});
