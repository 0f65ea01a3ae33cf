import { join } from 'node:path';
import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../../common/benchmark-name';
import { InputError } from '../../common/input-error';
import { setBenchmarkPaths } from '../../policy/edits';
import { hasErrors } from '../../policy/problems';
import type { BenchmarkEntryParams, FileEdit } from '../../protocol/requests';
import { BENCHMARKS_FILE } from '../../workspace/benchmarks-file';
import { isPresent } from '../../workspace/disk';
import { labelOf } from '../../workspace/paths';
import type { Context } from '../context';
import { fileEdit } from '../file-edit';
import { benchmarkMeant } from './meant';

/** The edit that makes `benchmarks.toml` name the files that a benchmark was read from. */
export function benchmarkEntry(context: Context, params: BenchmarkEntryParams): FileEdit {
  const { session } = context;
  const { root, name: ownName } = benchmarkMeant(context, params.benchmarkId);
  const name = params.name ?? ownName;
  if (!isBenchmarkName(name)) throw new InputError(`That cannot name a benchmark: ${BENCHMARK_NAME_RULE}.`);
  const path = join(root, BENCHMARKS_FILE);
  const exists = isPresent(path);
  const { parsed, positions, unreadable } = session.policies.get(path, 'benchmarks');
  if (exists && unreadable) throw new InputError(unreadable);
  if (hasErrors(parsed.problems)) throw new InputError(`${BENCHMARKS_FILE} has errors; mend them first.`);

  const { head, bases = [] } = session.roots.get(root)?.results.sidesOf(ownName) ?? {};
  const base = bases.map((side) => side.criterionBaseline ?? labelOf(root, side.path));
  const uri = session.uriOf(path);
  const made = fileEdit(
    uri,
    positions,
    setBenchmarkPaths(parsed, name, { base, head: head && labelOf(root, head.path) }),
  );
  if (exists) return made;
  const create = { kind: 'create', uri, options: { ignoreIfExists: true } } as const;
  const fill = { textDocument: { uri, version: null }, edits: made.edit.changes?.[uri] ?? [] };
  return { ...made, edit: { documentChanges: [create, fill] } };
}
