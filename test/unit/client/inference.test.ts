import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { benchmarksMentioned, readCheckout, repositoryOf } from '../../../client/src/fetch/checkout';

test.each([
  ['https://github.com/acme/shop.git', 'acme/shop'],
  ['https://github.com/acme/shop.rs/', 'acme/shop.rs'],
  ['https://user:secret@github.com/acme/shop', 'acme/shop'],
  ['git@github.com:acme/shop.git', 'acme/shop'],
  ['work-alias:acme/shop', 'acme/shop'],
  ['ssh://git@ssh.github.com:443/acme/shop.git', 'acme/shop'],
  ['https://example.com/group/team/shop.git', undefined],
  ['/srv/shop.git', undefined],
  ['../shop', undefined],
  ['C:/code/shop', undefined],
  ['file:///srv/shop', undefined],
])('the remote %s is the repository %s', (url, expected) => {
  expect(repositoryOf(url)).toBe(expected);
});

test('a checkout offers upstream first and each repository once', async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'hotpath-lens-checkout-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  expect(await readCheckout(cwd)).toEqual({ repositories: [] });
  await execa('git', ['init'], { cwd });
  const remotes = { backup: 'me/shop', colleague: 'you/shop', origin: 'me/shop', upstream: 'acme/shop' };
  for (const [name, path] of Object.entries(remotes)) {
    await execa('git', ['remote', 'add', name, `git@example.com:${path}.git`], { cwd });
  }
  expect(await readCheckout(cwd)).toMatchObject({
    commit: undefined,
    repositories: ['acme/shop', 'me/shop', 'you/shop'],
  });
});

test.each([
  ['  HOTPATH_BENCHMARK: orders # the main one', ['orders']],
  ['  HOTPATH_BENCHMARK: "orders"\r\n', ['orders']],
  ['run: HOTPATH_BENCHMARK=a cargo run && hotpath cloud diff --benchmark b --full', ['a', 'b']],
  ["  benchmark: [parse, 'render']", ['parse', 'render']],
  ['  benchmark:\r\n    - parse\r\n    - render\r\n  os: [linux]', ['parse', 'render']],
  [`  HOTPATH_BENCHMARK: $\{{ matrix.benchmark }}`, []],
  ['  # HOTPATH_BENCHMARK: retired', []],
  ['jobs:\n  benchmark:\n    runs-on: ubuntu-latest', []],
  ['run: pytest --benchmark-json out.json', []],
])('the workflow text %j names %j', (text, expected) => {
  expect(benchmarksMentioned(text)).toEqual(expected);
});
