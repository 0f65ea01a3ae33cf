import { expect, test } from 'vitest';
import type { Item } from '../../../server/src/protocol/panel';
import { intentOf } from '../../../webview/src/list/keys';

const place = { id: 'x', group: 'g', position: 3, siblings: 5 };
const group = (open: boolean): Item => ({
  kind: 'group',
  title: '',
  rule: '',
  counts: '',
  counted: true,
  opensTo: 'all',
  open,
  ...place,
});
const more: Item = { kind: 'more', text: '', ...place };

function press(key: string, index: number, item?: Item, ctrlKey = false) {
  return intentOf({ key, ctrlKey, metaKey: false, altKey: false }, { index, item, total: 100, pageSize: 20 });
}

test.each([
  ['ArrowDown', -1, 0],
  ['ArrowDown', 99, 99],
  ['ArrowUp', 0, 0],
  ['PageDown', 90, 99],
  ['PageUp', 50, 30],
  ['End', 0, 99],
  ['Home', 50, 0],
])('%s from %d goes to %d', (key, from, to) => {
  expect(press(key, from)).toEqual({ kind: 'move', to });
});

test('Left and Right fold a section, step into it, and step out to it', () => {
  expect(press('ArrowRight', 10, group(false))).toMatchObject({ kind: 'activate' });
  expect(press('ArrowRight', 10, group(true))).toEqual({ kind: 'move', to: 11 });
  expect(press('ArrowLeft', 10, group(true))).toMatchObject({ kind: 'activate' });
  expect(press('ArrowLeft', 10, group(false))).toBeUndefined();
  expect(press('ArrowLeft', 13, more)).toEqual({ kind: 'move', to: 10 });
});

test('only Ctrl+Enter gives the focus away, and other shortcuts stay with the editor', () => {
  expect(press('Enter', 1)).toEqual({ kind: 'activate', takeFocus: false });
  expect(press('Enter', 1, undefined, true)).toEqual({ kind: 'activate', takeFocus: true });
  expect(press('PageDown', 1, undefined, true)).toBeUndefined();
});
