import { expect, test } from 'vitest';
import { withoutLinks } from '../../../client/src/plain-text';
import { appearanceOf } from '../../../client/src/status/appearance';
import { STATES } from '../../../server/src/common/state';
import type { Status } from '../../../server/src/protocol/status';

const status = (change: Partial<Status>): Status => ({
  state: 'regressed',
  text: '1 regression',
  loading: false,
  benchmarks: [],
  roots: [],
  ...change,
});

test('only a pass looks like one', () => {
  expect(STATES.filter((state) => appearanceOf(status({ state })).icon === 'pass')).toEqual(['passed']);
});

test('each state has an icon of its own', () => {
  expect(new Set(STATES.map((state) => appearanceOf(status({ state })).icon)).size).toBe(STATES.length);
});

test('a stopped server shows no verdict, and a click restarts it', () => {
  expect(appearanceOf('stopped')).toMatchObject({
    text: expect.stringMatching(/stopped/),
    command: 'hotpathLens.reload',
  });
});

test('a name stays one short line of text', () => {
  const { text } = appearanceOf(status({ text: `$(pass)\n${'😀'.repeat(200)}` }));
  expect(text).toMatch(/^Hotpath: \$\u200b\(pass\) 😀{61}…$/u);
});

test('a message cannot hold a link', () => {
  expect(withoutLinks('see [this](command:quit)')).toBe('see [this] (command:quit)');
});
