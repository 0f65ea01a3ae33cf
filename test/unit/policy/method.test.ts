import { expect, test } from 'vitest';
import { parseBenchmarks } from '../../../server/src/policy/benchmarks';

const parse = (line: string) => parseBenchmarks(`[api]\n${line}\n`);

test.each([
  ['rounds = "auto"', { rounds: 'auto' }],
  ['rounds = 6\nmax_rounds = 9', { rounds: 6, maxRounds: 9 }],
  ['time_limit = "90s"', { timeLimit: 90_000 }],
  ['time_limit = "1.5 min"', { timeLimit: 90_000 }],
  ['time_limit = "1h30m"', { timeLimit: 5_400_000 }],
  ['measure = "instructions"', { measure: 'instructions' }],
  ['exit_codes = [0, 99]', { exitCodes: [0, 99] }],
])('a benchmark takes %s', (line, meaning) => {
  expect(parse(line).benchmarks).toMatchObject([meaning]);
});

test.each([
  ['rounds = "atuo"', 'did you mean `auto`?'],
  ['rounds = 0', 'between 1 and 1000'],
  ['rounds = 2.5', '`"auto"` or a whole number'],
  ['time_limit = 60', 'a time such as `"90s"`'],
  ['time_limit = "60"', 'a time such as `"90s"`'],
  ['time_limit = "5m soon"', 'a time such as `"90s"`'],
  ['exit_codes = []', 'one or more numbers'],
  ['exit_codes = [0, "1"]', 'each item of'],
])('%s is refused', (line, message) => {
  expect(parse(line).problems).toMatchObject([{ message: expect.stringContaining(message) }]);
});
