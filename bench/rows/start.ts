import { setTimeout } from 'node:timers/promises';
import { latencyWorkspace } from '../data/latency-workspace';
import { LENS, openUntilError } from '../editing';
import { type Launch, LspClient } from '../lsp-client';
import { CLI, program, residentMb } from '../processes';
import { alternate, medianOf } from '../sampling';
import type { Row } from '../table';

export async function startRows(): Promise<Row[]> {
  const { root, policy } = latencyWorkspace();
  const start = (launch: Launch) => () => {
    const started = performance.now();
    return LspClient.with(launch, root, async (client) => {
      await openUntilError(client, policy);
      const ms = performance.now() - started;
      // Our server looks for results after its first diagnostics.
      await setTimeout(300);
      return { ms, MB: residentMb(client.child.pid) };
    });
  };
  const { extension, command, empty } = await alternate(21, {
    extension: start(LENS),
    command: start({ command: [process.execPath, CLI, 'lsp'] }),
    empty: start({ command: [process.execPath, program('empty-server')] }),
  });
  const row = (work: string, ours: typeof empty, unit: 'ms' | 'MB'): Row => ({
    work,
    unit,
    against: 'An empty `vscode-languageserver` process',
    ours: medianOf(ours, unit),
    theirs: medianOf(empty, unit),
    atMost: unit === 'ms' ? 2 : 1.5,
  });
  return [
    row('Server start to first diagnostics', extension, 'ms'),
    row('The same through `hotpath-lens lsp`', command, 'ms'),
    row('Resident memory after the start', extension, 'MB'),
  ];
}
