import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { toolForTests } from '../../scripts/tools.mjs';

const actionlint = toolForTests('actionlint');

test('actionlint accepts the documented workflow', ({ skip }) => {
  skip(!actionlint, 'actionlint was not found.');
  const { status, stdout } = spawnSync(actionlint ?? '', ['examples/ci/performance.yml'], { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
