import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { InlayHint } from 'vscode-languageserver';
import { pathOf, sourceOf } from '../data/functions';
import { type Project, project } from '../data/project';
import { LENS, regressionsShown } from '../editing';
import { LspClient } from '../lsp-client';
import { alternate, median, timed } from '../sampling';
import type { Row } from '../table';

export async function firstMarkRows(): Promise<Row[]> {
  const [few, many, manyMeasured] = [project(500), project(500, 5000), project(50_000)];
  const same = await alternate(7, { large: () => whileLoading(many), small: () => whileLoading(few) });
  const growing = await alternate(3, { large: () => afterLoading(manyMeasured), small: () => afterLoading(few) });
  const row = (work: string, against: string, { large, small }: typeof same, atMost?: number): Row => ({
    work,
    against,
    ours: median(large),
    theirs: median(small),
    unit: 'ms',
    atMost,
  });
  return [
    row('Loading 500 entries to the first mark in an open file, among 5,000 Rust files', 'Among 50', same, 2),
    row('Opening a file to its first mark, with 50,000 entries of 5,000 files loaded', '500 entries of 50', growing),
  ];
}

/** The clock starts as the server begins to look for results. */
function whileLoading({ root }: Project): Promise<number> {
  return LspClient.with(LENS, root, (client) => timed(() => openUntilMarked(client, root)));
}

function afterLoading({ root, regressions }: Project): Promise<number> {
  return LspClient.with(LENS, root, async (client) => {
    await regressionsShown(client, regressions);
    return timed(() => openUntilMarked(client, root));
  });
}

async function openUntilMarked(client: LspClient, root: string): Promise<void> {
  const uri = pathToFileURL(join(root, pathOf(0))).href;
  const text = sourceOf(0);
  const range = { start: { line: 0, character: 0 }, end: { line: text.split('\n').length, character: 0 } };
  client.open(uri, 'rust', text);
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; ) {
    const hints = await client.request<InlayHint[] | null>('textDocument/inlayHint', { textDocument: { uri }, range });
    if (hints?.some(({ label }) => String(label).includes('▲'))) return;
  }
  throw new Error('the regression was never marked');
}
