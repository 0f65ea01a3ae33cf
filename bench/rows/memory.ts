import { once } from 'node:events';
import { PATTERNS, policyText, regressionsIn, THRESHOLD } from '../data/policy';
import { project } from '../data/project';
import { LENS, regressionsShown } from '../editing';
import { type Launch, LspClient } from '../lsp-client';
import { MB, program, SERVER } from '../processes';
import type { Row } from '../table';

/** Compiled code and caches of bounded size account for a little growth. */
const FLAT = 1.1;

const PROBED: Launch = {
  ...LENS,
  command: [process.execPath, '--expose-gc', '--require', program('live-memory'), SERVER],
  ipc: true,
};

export function memoryRows(): Promise<Row[]> {
  const { root, policy, functions, regressions } = project(200);
  const thresholds = [100, THRESHOLD].map((percent) => ({ percent, count: regressionsIn(functions, percent).length }));
  return LspClient.with(PROBED, root, async (client) => {
    client.open(policy.uri, 'toml', policy.text);
    await regressionsShown(client, regressions);
    const edit = async (serial: number) => {
      const { percent, count } = thresholds[serial % 2] ?? { percent: THRESHOLD, count: regressions };
      // Every text and one of its patterns is new, so that a cache without a bound shows.
      client.change(policy.uri, policyText(percent, PATTERNS.with(-1, `*::typed_${serial}`)));
      await regressionsShown(client, count);
    };
    const reload = () => client.request('hotpathLens/reload', {});
    return [await growthOver(client, 10_000, 'edits', edit), await growthOver(client, 200, 'reloads', reload)];
  });
}

async function growthOver(
  client: LspClient,
  times: number,
  steps: string,
  step: (serial: number) => Promise<unknown>,
): Promise<Row> {
  const early = times / 10;
  for (let serial = 0; serial < early; serial++) await step(serial);
  const theirs = await liveMb(client);
  for (let serial = early; serial < times; serial++) await step(serial);
  return {
    work: `Live memory after ${times.toLocaleString('en')} ${steps}`,
    against: `After ${early.toLocaleString('en')}`,
    ours: await liveMb(client),
    theirs,
    unit: 'MB',
    atMost: FLAT,
  };
}

async function liveMb({ child }: LspClient): Promise<number> {
  child.send('measure');
  const [bytes] = await once(child, 'message');
  return Number(bytes) / MB;
}
