import type { Location, Position } from 'vscode-languageserver';
import { matchesAt } from '../../authoring/matches-at';
import { targetOf } from '../../source/target';
import type { Context } from '../context';
import type { PolicyFile } from '../state/policy-files';

/** More than anyone reads in a list, and few enough to look up at once. */
const MOST_LISTED = 200;

/** The functions that the pattern under the cursor matches. */
export async function policyDefinition({ session }: Context, file: PolicyFile, at: Position): Promise<Location[]> {
  const benchmarks = session.judgedBy(file.path);
  const matched = file.policy && matchesAt(file.policy, file.positions.offset(at), benchmarks);
  const locations = new Map<string, Location>();
  for (const { benchmark: name, resource, entry } of matched?.entries.slice(0, MOST_LISTED) ?? []) {
    const benchmark = benchmarks.find((each) => each.name === name);
    const place = benchmark && (await session.locate(benchmark, targetOf(resource, entry)));
    if (place) locations.set(JSON.stringify([place.uri, place.range]), { uri: place.uri, range: place.range });
  }
  return [...locations.values()];
}
