import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { type DiffOptions, type DiffRequest, explainFailure, runDiff } from '../../../client/src/fetch/diff';
import { GOOD_TOKEN, type Reply, standInHotpath } from '../../support/editor-hotpath';
import { isRunning } from '../../support/measuring';

const scratch = await mkdtemp(join(tmpdir(), 'hotpath-lens-fetch-'));
afterAll(() => rm(scratch, { recursive: true }));

const BODY = '{"verdict":{"judged":true,"regressed":true}}';
const COMMIT = 'a1b2c3d'.padEnd(40, '0');
const REQUEST: DiffRequest = { repository: 'acme/shop', benchmark: 'orders', head: { commit: COMMIT } };

async function fetchWith(reply: Reply, options: Partial<DiffOptions> = {}, request = REQUEST) {
  const hotpath = await standInHotpath(scratch);
  await hotpath.replyWith(reply);
  const settled = { program: hotpath.program, cwd: scratch, token: GOOD_TOKEN, ...options };
  const outcome = await runDiff(request, settled);
  const attempt = { program: settled.program, request, tokenFromEnvironment: false };
  const message = 'message' in outcome ? explainFailure(outcome, attempt) : undefined;
  return { outcome, message, commands: (await hotpath.calls()).map(({ args }) => args.join(' ')) };
}

describe('running hotpath', () => {
  test.each([0, 1])('exit %i with a body is a result', async (exitCode) => {
    expect(await fetchWith({ stdout: BODY, exitCode })).toEqual({
      outcome: { kind: 'comparison', text: BODY },
      commands: [`cloud diff --repo acme/shop --benchmark orders --commit ${COMMIT} --full --precise`],
    });
  });

  test('a pull request is chosen by number, and a name cannot pass for an option', async () => {
    const request = { ...REQUEST, benchmark: '--output', head: { pullRequest: '12' } };
    const { commands } = await fetchWith({ stdout: BODY }, {}, request);
    expect(commands).toEqual(['cloud diff --repo acme/shop --benchmark=--output --pr 12 --full --precise']);
  });

  test('a release without --precise is asked for rounded values', async () => {
    const { outcome, commands } = await fetchWith({ stdout: BODY, refuses: '--precise' });
    expect(outcome.kind).toBe('comparison');
    expect(commands[1]).toMatch(/--full$/);
  });

  test.each<[string, Reply, Partial<DiffOptions>, RegExp]>([
    ['a missing program', {}, { program: 'no-such-hotpath' }, /"no-such-hotpath" was not found.*cargo install/],
    ['an old program', { refuses: '--full' }, {}, /Update it/],
    ['a missing token', {}, { token: undefined }, /needs an API token/],
    ['a wrong token', {}, { token: 'hp_wrong' }, /refused the token/],
    ['no report yet', { stderr: '{"error":"x","code":"not_found"}' }, {}, /commit a1b2c3d of acme\/shop yet.*wait/],
    ['another error', { stderr: '{"error":"Slow down.","code":"rate_limited"}' }, {}, /: Slow down\.$/],
    ['plain text', { stderr: 'needs the\ncloud feature' }, {}, /: needs the cloud feature$/],
    ['no output', { exitCode: 0 }, {}, /printed no comparison/],
    ['JSON without a verdict', { stdout: '{"ok":true}', exitCode: 0 }, {}, /printed no comparison/],
    ['half a body', { stdout: BODY.slice(0, 20) }, {}, /printed no comparison/],
    ['a crash after the body', { stdout: BODY, exitCode: 101 }, {}, /exit code 101/],
  ])('%s is explained', async (_, reply, options, expected) => {
    expect((await fetchWith(reply, options)).message).toMatch(expected);
  });

  test('a token that the program repeats goes no further', async () => {
    const failed = await fetchWith({ stderr: `Bearer ${GOOD_TOKEN} timed out` });
    expect(failed.message).toMatch(/Bearer \*\*\* timed out/);
    const { outcome } = await fetchWith({ stdout: `{"verdict":{},"seen":"${GOOD_TOKEN}"}` });
    expect(outcome).toEqual({ kind: 'comparison', text: '{"verdict":{},"seen":"***"}' });
  });

  test('cancelling ends the program and what it started', async () => {
    const { program, replyWith, calls } = await standInHotpath(scratch);
    await replyWith({ hangs: true });
    const controller = new AbortController();
    const outcome = runDiff(REQUEST, { program, cwd: scratch, token: GOOD_TOKEN, signal: controller.signal });
    await expect.poll(calls, { timeout: 30_000 }).toHaveLength(1);
    controller.abort();
    expect(await outcome).toEqual({ kind: 'cancelled' });
    expect((await calls()).flatMap(({ pids }) => pids.map(isRunning))).toEqual([false, false]);
  });
});
