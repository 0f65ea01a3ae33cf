import { execFileSync } from 'node:child_process';
import type { CompletionItem, CompletionList } from 'vscode-languageserver';
import { findTool } from '../../scripts/tools.mjs';
import { type LatencyWorkspace, latencyWorkspace } from '../data/latency-workspace';
import { LENS, openUntilError, typeUnknownKey } from '../editing';
import { type Launch, LspClient } from '../lsp-client';
import { alternate, median, medianOf, timed } from '../sampling';
import type { Row } from '../table';

const EDITS = 200;

interface Peer {
  readonly name: string;
  readonly install: string;
  readonly sessions: number;
  readonly atMost?: number;
  launch(program: string, workspace: LatencyWorkspace): Launch;
}

/** Both are kept off the network. */
const PEERS: readonly Peer[] = [
  {
    name: 'Taplo',
    install: 'micromamba install -c conda-forge taplo',
    sessions: 7,
    atMost: 2,
    launch: (program, { schemaUri }) => ({
      command: [program, 'lsp', 'stdio'],
      // Given a folder, it fetches its catalogue of schemas before it reads any setting.
      withoutFolder: true,
      settings: {
        schema: { enabled: true, catalogs: [], links: false, associations: { 'policy\\.toml$': schemaUri } },
      },
    }),
  },
  {
    name: 'Tombi',
    install: 'pip install tombi',
    sessions: 3,
    launch: (program) => ({ command: [program, 'lsp', '--offline'] }),
  },
];

export async function keystrokeRows(): Promise<Row[]> {
  const workspace = latencyWorkspace();
  const rows: Row[] = [];
  for (const { name, install, sessions, atMost, launch } of PEERS) {
    const program = findTool(name.toLowerCase());
    if (!program) {
      rows.push({ work: `Keystroke and completion against ${name}`, notMeasured: `get it with \`${install}\`.` });
      continue;
    }
    const version = /\d+\.\d+\.\d+/.exec(execFileSync(program, ['--version'], { encoding: 'utf8' }))?.[0];
    const { ours, theirs } = await alternate(sessions, {
      ours: () => session(LENS, workspace),
      theirs: () => session(launch(program, workspace), workspace),
    });
    const row = (work: string, figure: 'edit' | 'completion'): Row => ({
      work,
      against: `${name} ${version}`,
      ours: medianOf(ours, figure),
      theirs: medianOf(theirs, figure),
      unit: 'ms',
      atMost,
    });
    rows.push(row('Keystroke to diagnostics', 'edit'), row('Completion', 'completion'));
  }
  return rows;
}

function session(launch: Launch, { root, policy, blankLine }: LatencyWorkspace) {
  return LspClient.with(launch, root, async (client) => {
    await openUntilError(client, policy);
    const [edits, completions]: [number[], number[]] = [[], []];
    // Each completion follows an edit, as in an editor, so no server can repeat its last answer.
    for (let serial = 0; serial < EDITS; serial++) {
      edits.push(await typeUnknownKey(client, policy, serial));
      completions.push(await timed(() => completeKeys(client, policy.uri, blankLine)));
    }
    return { edit: median(edits), completion: median(completions) };
  });
}

async function completeKeys(client: LspClient, uri: string, line: number): Promise<void> {
  const answer = await client.request<CompletionList | CompletionItem[] | null>('textDocument/completion', {
    textDocument: { uri },
    position: { line, character: 0 },
  });
  const items = Array.isArray(answer) ? answer : (answer?.items ?? []);
  if (!items.some(({ label }) => label === 'fail_check')) throw new Error('completion did not offer `fail_check`');
}
