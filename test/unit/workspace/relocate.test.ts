import { expect, test } from 'vitest';
import { Relocation } from '../../../server/src/workspace/run/relocate';
import { TestWorkspace } from '../../support/lsp-workspace';

test.each([
  ['TOP/shop/src/app.sh', 'TOP/tree/src/app.sh'],
  ['sh TOP/shop/src/app.sh --to TOP/shop/not/there/yet', 'sh TOP/tree/src/app.sh --to TOP/tree/not/there/yet'],
  ['TOP/shop/src:/usr/lib:TOP/shop', 'TOP/tree/src:/usr/lib:TOP/tree'],
  ['--root=TOP/shop/ -ITOP/shop/src "TOP/shop"', '--root=TOP/tree/ -ITOP/tree/src "TOP/tree"'],
  ['file://TOP/shop/src/app.sh', 'file://TOP/tree/src/app.sh'],
  ['TOP/shop/../shop old/x', 'TOP/shop/../shop old/x'],
  ['TOP/shop old/x TOP/shopping /otherTOP/shop a / b', 'TOP/shop old/x TOP/shopping /otherTOP/shop a / b'],
])('%s becomes %s', (text, moved) => {
  const top = new TestWorkspace({ 'shop/src/app.sh': '', 'tree/src/app.sh': '', 'shop old/x': '' });
  const relocation = new Relocation(top.path('shop'), top.path('tree'));
  expect(relocation.inText(text.replaceAll('TOP', top.root))).toBe(moved.replaceAll('TOP', top.root));
});
