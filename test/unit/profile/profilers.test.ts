import { expect, test } from 'vitest';
import { defaultProfiler, type Subject } from '../../../server/src/profile/profilers';

const profilerOf = (command: string, more: Partial<Subject> = {}) =>
  defaultProfiler({ command: command.split(' '), cost: 'time', env: {}, rootFiles: [], ...more });

test.each([
  ['cargo run --features hotpath,fast,hotpath-alloc', {}, 'cargo run --features fast,'],
  [
    'cargo bench -- --noplot',
    { tool: 'criterion', entry: { key: 'a/1.5' } },
    'cargo bench -- --profile-time 3 ^a/1\\.5$',
  ],
  ['npx vitest bench', { entry: { key: 'a.bench.ts > sums > small' } }, 'npx vitest bench --testNamePattern=small$'],
  [
    'hyperfine ./fast ./slow',
    { entry: { key: './fast' }, rootFiles: ['Makefile'] },
    '--trace-children=yes sh -c ./fast',
  ],
  ['hyperfine ./app --export-json out.json', { rootFiles: ['Cargo.toml'] }, '--trace-children=yes sh -c ./app'],
  ['./bench.sh', { rootFiles: ['pyproject.toml'] }, '--output={out}/profile.folded -- ./bench.sh'],
])('%s is profiled by a command with the right end', (command, more, end) => {
  expect(profilerOf(command, more)?.command.join(' ').slice(-end.length)).toBe(end);
});

test('one Go benchmark is run for the same number of iterations on both sides', () => {
  const profiler = profilerOf('go test -bench . ./...', {
    entry: { key: 'shop.BenchmarkSettle/size=10-8', nanoseconds: 1e6 },
  });
  expect(profiler).toMatchObject({
    isFixedWork: true,
    env: { HOTPATH_LENS_ENTRY: '^BenchmarkSettle$/^size=10(-8)?$' },
  });
  expect(profiler?.helpers?.['profile.sh']).toContain('-test.benchtime=3000x');
});

test('what hyperfine times does the same work on both sides', () => {
  expect(profilerOf('hyperfine ./app', { rootFiles: ['app.py'] })?.isFixedWork).toBe(true);
});

test.each(['k6 run load.js', 'go run .'])('%s has no default', (command) => {
  expect(profilerOf(command)).toBeUndefined();
});
