import { type Context, ensureCurrent } from '../context';
import type { OpenFile } from '../documents';
import type { Benchmark, Place } from '../session';
import { type Standing, standingOf } from '../standing';

export interface EntryInFile {
  readonly benchmark: Benchmark;
  readonly key: string;
  readonly place: Place;
  readonly standing: Standing;
}

/** Every measured entry in an open file, under the policy as it is when the answer is given. */
export async function entriesIn(context: Context, file: OpenFile): Promise<EntryInFile[]> {
  const { session } = context;
  const found = await session.inFile(file.path);
  ensureCurrent(context, file);
  return found.flatMap(({ benchmark: asked, entry, place }) => {
    const benchmark = session.benchmark(asked.id);
    if (benchmark?.judgement.comparison !== asked.judgement.comparison) return [];
    return [{ benchmark, place, key: entry.key, standing: standingOf(benchmark, entry) }];
  });
}
