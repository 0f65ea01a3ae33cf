import { expect, test } from 'vitest';
import { OUR_CLIENT, start } from '../support/lsp-client';
import { POLICY, shop } from '../support/lsp-fixtures';
import { TestWorkspace } from '../support/lsp-workspace';

test.each([
  ['throws', 'throw new Error("out of memory")', 'out of memory'],
  ['exits', 'process.exit(1)', 'stopped'],
])(
  'when the reading thread %s, the results are invalid, editing goes on, and a reload recovers',
  async (_, death, cause) => {
    const workspace = new TestWorkspace(shop());
    const [hook, trigger] = [workspace.path('../hook.cjs'), workspace.path('../die')];
    workspace.write({
      '../die': '',
      '../hook.cjs': `require('worker_threads').parentPort?.on('message', () => {
      if (require('fs').existsSync(${JSON.stringify(trigger)})) ${death};
    });`,
    });
    const client = await start(workspace, { ...OUR_CLIENT, env: { NODE_OPTIONS: `--require ${hook}` } });
    await expect.poll(() => client.status, { timeout: 20_000 }).toMatchObject({ state: 'invalid', loading: false });
    await expect
      .poll(() => JSON.stringify([...client.published.values()]))
      .toMatch(new RegExp(`could not be read .*${cause}`));

    await client.open(POLICY);
    await client.type(POLICY, 'bogus = 1\n');
    await expect.poll(() => client.diagnostics(POLICY)).toMatchObject([{ code: 'unknown-key' }]);
    await client.type(POLICY, workspace.read(POLICY));

    workspace.remove('../die');
    await client.connection.sendRequest('hotpathLens/reload', {});
    await expect.poll(() => client.status?.text, { timeout: 20_000 }).toBe('1 regression');
  },
);
