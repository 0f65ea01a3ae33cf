import { setTimeout as delay } from 'node:timers/promises';
import type { CompletionList } from 'vscode-languageserver';
import { type Project, project } from '../data/project';
import { LENS, regressionsShown, typeUnknownKey } from '../editing';
import { LspClient } from '../lsp-client';
import { medianOf, percentile, timed } from '../sampling';
import type { Row } from '../table';

/** A reply within this time feels immediate. */
const NOTICED_MS = 100;
const BETWEEN_KEYS_MS = 20;

export async function typingRows(): Promise<Row[]> {
  const large = project(100_000, 0);
  const sessions = [await session(large), await session(large), await session(large)];
  const row = (work: string, figure: keyof (typeof sessions)[number], atMost?: number): Row => ({
    work,
    atMost,
    against: 'A delay that is noticed',
    ours: medianOf(sessions, figure),
    theirs: NOTICED_MS,
    unit: 'ms',
  });
  return [
    row('Keystroke to diagnostics while 100,000 entries load, p95', 'p95', 1),
    row('The slowest of those keystrokes', 'slowest', 1),
    row('First completion of an entry among 100,000', 'completion', 1),
  ];
}

function session({ root, policy, regressions }: Project) {
  return LspClient.with(LENS, root, async (client) => {
    client.open(policy.uri, 'toml', policy.text);
    let loading = true;
    const keystrokes: number[] = [];
    const keepTyping = async () => {
      while (loading) {
        keystrokes.push(await typeUnknownKey(client, policy, keystrokes.length));
        await delay(BETWEEN_KEYS_MS);
      }
    };
    const load = regressionsShown(client, regressions).finally(() => {
      loading = false;
    });
    await Promise.all([load, keepTyping()]);
    const completion = await timed(() => completeEntry(client, policy.uri));
    return { p95: percentile(keystrokes, 95), slowest: percentile(keystrokes, 100), completion };
  });
}

async function completeEntry(client: LspClient, uri: string): Promise<void> {
  const typed = 'ignore = ["settle_coupon';
  client.change(uri, `[functions]\n${typed}\n`);
  const { items } = await client.request<CompletionList>('textDocument/completion', {
    textDocument: { uri },
    position: { line: 1, character: typed.length },
  });
  if (!items.some(({ label }) => label.endsWith('::settle_coupon'))) throw new Error('completion offered no entry');
}
