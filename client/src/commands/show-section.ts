import { commands } from 'vscode';
import type { ShowSectionArgument } from '../../../server/src/protocol/commands';
import type { ShowArgument } from '../../../server/src/protocol/panel';

export async function showSection({ benchmarkId, section }: ShowSectionArgument): Promise<void> {
  await commands.executeCommand('hotpathLens.showPanel', { benchmark: benchmarkId, section } satisfies ShowArgument);
}
