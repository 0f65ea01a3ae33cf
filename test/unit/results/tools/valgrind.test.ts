import { expect, test } from 'vitest';
import { readHotpathReport } from '../../../../server/src/tools/hotpath/report';
import { countedByFunction, countedRun, objectionTo } from '../../../../server/src/tools/valgrind/count';
import { fn, gated, judgedRuns, listing, policyOf } from '../../../support/judging';

/** The lines of a Callgrind 3.19 file that are read, among some that are not. */
const dump = (command: string, total?: number) =>
  `# callgrind format\ncreator: callgrind-3.19.0\ncmd:  ${command}\nevents: Ir\n${total ? `summary: ${total}\n\nfn=(1) main\n0 7\n\ntotals: ${total}\n` : ''}`;
const counted = (total: number) => countedRun('sort', [dump('sh run.sh', 1000), dump('./sort', total)]);

test('a command and its children are one entry, which only `benchmarks.icount` judges', () => {
  const judged = (gate: string) => gated(gate, counted(9000), counted(9300));
  expect(judged('[benchmarks.timing]\n[benchmarks.icount]')).toMatchObject({
    state: 'regressed',
    sections: [{ rows: [{ pair: { key: 'sort' }, change: 3 }] }],
    notes: [{ message: expect.stringContaining('waiting, time in the kernel') }],
  });
  const without = judged('[benchmarks.timing]\n[[benchmarks.budgets]]\nmatch = "*"\ntiming = { avg = "1 s" }');
  expect([without.state, without.notes.at(-1)?.message]).toEqual([
    'not_judged',
    expect.stringContaining('add `[benchmarks.icount]`'),
  ]);
});

test.each([
  ['hyperfine ./sort', 'timed-harness'],
  ['target/release/deps/sort-1f --bench', 'timed-harness'],
  ['python -m pytest --benchmark-only', 'timed-harness'],
  ['./sort.test -test.bench=.', 'timed-harness'],
  ['cargo run --release', 'compiler-counted'],
  ['/usr/lib/gcc/x86_64-linux-gnu/12/cc1 -quiet a.c', 'compiler-counted'],
  ['go run .', 'compiler-counted'],
  ['pytest --benchmark-disable', undefined],
  ['./cargo-tracker hyperfine.txt', undefined],
])('`%s` gives %s', (command, code) => {
  expect(objectionTo(command)?.code).toBe(code);
  expect(countedRun('a', [dump('sh run.sh', 1), dump(command, 1)]).notices[1]?.code).toBe(code);
});

test('a process that never wrote its count is a problem', () => {
  expect(countedRun('a', [dump('./a', 1), dump('./b')]).notices[1]?.code).toBe('uncounted-process');
});

test("hotpath's counts are judged by function, and its times do not apply", () => {
  const report = (count: string) => ({
    type: 'hotpath_report',
    meta: { rustc: '1.95.0', os: 'linux' },
    functions_icount: listing([fn('work', count)], { tool: 'callgrind-3.19.0', percentiles: [] }),
    functions_timing: listing([fn('work', `${count} ms`)]),
  });
  const runs = ['1000', '1010'].flatMap((count) => countedByFunction(readHotpathReport(report(count))) ?? []);
  const policy = policyOf(
    'pr_check = "fail"\n[functions.icount]\n[functions.timing]\njudged = true\nfail_check = true',
  );
  expect(judgedRuns(policy, ...runs)).toMatchObject({ state: 'passed', sections: [{ counts: { unchanged: 1 } }] });
});
