import { expect, test } from 'vitest';
import { defaultProfiler, type Subject } from '../../../server/src/profile/profilers';

const profilerOf = (command: string, more: Partial<Subject> = {}) =>
  defaultProfiler({
    command: command.split(' '),
    cost: 'time',
    env: {},
    rootFiles: [],
    isInstalled: () => true,
    ...more,
  });

test.each([
  ['cargo run --features hotpath,fast,hotpath-alloc', {}, 'cargo run --features fast,'],
  [
    'cargo bench -- --noplot',
    { tool: 'criterion', entry: { key: 'a/1.5' } },
    'cargo bench --bench * -- --profile-time 3 ^a/1\\.5$',
  ],
  ['npx vitest bench', { entry: { key: 'a.bench.ts > sums > small' } }, 'npx vitest bench --testNamePattern=small$'],
  ['hyperfine ./fast ./slow', { entry: { key: './fast' }, rootFiles: ['Makefile'] }, '--trace-children=yes ./fast'],
  ['hyperfine ./app --export-json out.json', { rootFiles: ['Cargo.toml'] }, '--trace-children=yes ./app'],
  ['cargo bench --bench a', { tool: 'criterion' }, 'cargo bench --bench a -- --profile-time 3'],
  ['./app', { build: ['make'], rootFiles: ['Makefile', 'plot.py'] }, '--trace-children=yes ./app'],
  ['make bench', { build: ['make'], rootFiles: ['Makefile', 'app.py'] }, 'profile.folded -- make bench'],
  ['./bench.sh', { rootFiles: ['pyproject.toml'] }, '--output={out}/profile.folded -- ./bench.sh'],
])('%s is profiled by a command with the right end', (command, more, end) => {
  expect(profilerOf(command, more)?.command.join(' ').slice(-end.length)).toBe(end);
});

test.each([
  [['-n', 'old', './a', '--command-name=new', './b'], 'old', './a'],
  [['-n', 'old', './a', '--command-name=new', './b'], 'new', './b'],
  [['--warmup', '2', '-i', './a', '--show-output'], undefined, './a'],
  [['-L', 'size', '5,50', './a {size}'], './a 5', './a 5'],
  [['-P', 'size', '1', '9', './a {size}'], undefined, './a 9'],
  [['./a < input'], undefined, 'sh -c ./a < input'],
])('of hyperfine %j, the entry %s is `%s`', (args, key, timed) => {
  const entry = key === undefined ? undefined : { key };
  const profiler = profilerOf('', { command: ['hyperfine', ...args], entry, rootFiles: ['Makefile'] });
  expect(profiler?.command.join(' ').split('--trace-children=yes ')[1]).toBe(timed);
});

test('py-spy is started by an interpreter, if one is known', () => {
  const start = (command: string, more = {}) => profilerOf(command, more)?.command.slice(0, 2);
  expect(start('.venv/bin/python a.py')).toEqual(['.venv/bin/python', '{out}/launch.py']);
  expect(start('uv run pytest')).toEqual(['python3', '{out}/launch.py']);
  expect(start('uv run pytest', { isInstalled: () => false })).toEqual(['py-spy', 'record']);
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
