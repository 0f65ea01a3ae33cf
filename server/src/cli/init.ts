import { nestedPolicyNote } from '../service/benchmark';
import { writeStarter } from '../service/edits';
import { ProjectHost } from '../service/project';
import { labelOf } from '../workspace/paths';
import type { FormatOptions } from './options';
import { print, printError, printJson } from './output';

interface InitOptions extends FormatOptions {
  readonly benchmark?: string;
  readonly gate?: boolean;
  readonly force?: boolean;
}

export async function init(root: string, { benchmark, gate, force, format }: InitOptions): Promise<void> {
  const project = await new ProjectHost(root).load();
  const dialect = gate === undefined ? undefined : gate ? 'gate' : 'policy';
  const written = await writeStarter(project, { name: benchmark, dialect, force });
  const path = labelOf(root, written.path);
  if (format === 'json') printJson({ path, replaced: written.exists });
  else print(`${written.exists ? 'Replaced' : 'Wrote'} ${path}.\n`);
  const nested = written.dialect === 'gate' ? undefined : nestedPolicyNote(root, written.path, path);
  if (nested) printError(nested.message);
}
