import { readFileSync } from 'node:fs';
import { setTimeout as delay } from 'node:timers/promises';
import { PATTERNS, policyText, regressionsIn, THRESHOLD } from '../data/policy';
import { project } from '../data/project';
import { LENS, regressionsShown } from '../editing';
import { LspClient } from '../lsp-client';
import { alternate, median, timed } from '../sampling';
import type { Row } from '../table';

export async function findingsRows(): Promise<Row[]> {
  const { root, policy, functions, regressions, reports } = project(10_000);
  const texts = reports.map((path) => readFileSync(path, 'utf8'));
  const regressed = regressionsIn(functions);
  return LspClient.with(LENS, root, async (client) => {
    client.open(policy.uri, 'toml', policy.text);
    await regressionsShown(client, regressions);

    const type = async (threshold: number, patterns: readonly string[]) => {
      const text = policyText(threshold, patterns);
      const count = regressionsIn(functions, threshold, patterns).length;
      return timed(() => {
        client.change(policy.uri, text);
        return regressionsShown(client, count);
      });
    };
    const typeAndUndo = async (threshold: number, patterns: readonly string[]) => {
      const ms = await type(threshold, patterns);
      await type(THRESHOLD, PATTERNS);
      // The other side must not be timed while the server is still busy.
      await delay(20);
      return ms;
    };
    // No threshold or pattern is typed twice, and each changes the number of findings.
    const { threshold, pattern, parsing } = await alternate(41, {
      threshold: (round) => typeAndUndo(30 + round, PATTERNS),
      pattern: (round) => typeAndUndo(THRESHOLD, PATTERNS.with(-1, `*${regressed[round]?.name.slice(4)}*`)),
      parsing: () => timed(() => texts.map((text) => JSON.parse(text))),
    });
    const row = (work: string, samples: number[]): Row => ({
      work,
      against: '`JSON.parse` of the two reports',
      ours: median(samples),
      theirs: median(parsing),
      unit: 'ms',
      atMost: 1,
    });
    return [
      row('Keystroke in a threshold to updated findings, 10,000 entries', threshold),
      row('The same in a pattern', pattern),
    ];
  });
}
