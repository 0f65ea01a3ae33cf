import { expect, test } from 'vitest';
import { pageHtml } from '../../../client/src/panel/page';
import { readMessage, readShowArgument } from '../../../server/src/protocol/panel';

const query = { filter: { text: '', sort: 'severity', folds: {} }, start: 0, count: 60 };

test('a well-formed request passes, without the fields that we do not know', () => {
  expect(readMessage({ type: 'view', serial: 1, params: query })).toEqual({ type: 'view', serial: 1, params: query });
  const params = { benchmark: 'b', row: 'r', action: 'open' };
  expect(readMessage({ type: 'act', takeFocus: false, params: { ...params, uri: 'file:///elsewhere' } })).toEqual({
    type: 'act',
    takeFocus: false,
    params,
  });
});

test.each([
  ['no object', 'ready'],
  ['an unknown type', { type: 'open', path: 'src/lib.rs' }],
  ['a command that is no step', { type: 'step', step: 'forgetToken' }],
  ['every row at once', { type: 'view', serial: 1, params: { ...query, count: 10_000 } }],
  ['a place before the start', { type: 'view', serial: 1, params: { ...query, start: -1 } }],
])('%s is dropped', (_, message) => {
  expect(readMessage(message)).toBeUndefined();
});

test("the command takes a section, and passes over a menu's own argument", () => {
  expect(readShowArgument({ benchmark: 'b', section: 'sql.timing' })).toEqual({
    benchmark: 'b',
    section: 'sql.timing',
  });
  expect(readShowArgument({ scheme: 'file', path: '/hotpath/policy.toml' })).toEqual({});
  expect(readShowArgument(undefined)).toEqual({});
});

test('the page may load its one script and its styles, and nothing else', () => {
  const page = () => pageHtml({ cspSource: 'SOURCE', script: 'webview.js', style: 'webview.css' });
  const html = page();
  const nonce = /<script nonce="(.+?)"/.exec(html)?.[1];
  expect(html).toContain(
    `content="default-src 'none'; base-uri 'none'; form-action 'none'; style-src SOURCE; script-src 'nonce-${nonce}'"`,
  );
  expect(page()).not.toContain(nonce);
});
