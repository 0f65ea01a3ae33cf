import { cellOf } from '../../judge/cells';
import { findSection } from '../../policy/catalogue';
import { formatValue } from '../../policy/units';
import { describeCount } from '../../render/describe';
import { type EntryInSection, type EntryResults, resultsOf } from '../../service/entries';
import type { Place } from '../../service/locator';
import type { Benchmark } from '../../service/model';
import type { OpenFile } from '../documents';
import type { Session } from '../session';

export interface EntryInFile {
  readonly benchmark: Benchmark;
  readonly key: string;
  readonly place: Place;
  readonly results: EntryResults;
}

/** Every measured entry in an open file, under the policy as it is when the answer is given. */
export async function entriesIn(session: Session, file: OpenFile): Promise<EntryInFile[]> {
  await session.firstLoad();
  const found = [];
  for (const benchmark of session.analysis.benchmarks) {
    const entries = await benchmark.source.inFile(file.path, () => session.moreFound());
    found.push(...entries.map((each) => ({ ...each, benchmark })));
  }
  session.ensureCurrent(file);
  return found.flatMap(({ benchmark: asked, entry, place }) => {
    const benchmark = session.analysis.benchmark(asked.id);
    if (benchmark?.source !== asked.source) return [];
    return [{ benchmark, place, key: entry.key, results: resultsOf(benchmark, entry) }];
  });
}

/** What an entry costs, for when nothing is compared: `2000 calls · timing avg 1.50 µs (12.3%)`. */
export function costsText(measurements: readonly EntryInSection[]): string {
  let count: string | undefined;
  const costs = measurements.flatMap(({ paired, pair }) => {
    const spec = findSection(paired.id);
    if (!spec || !pair.head) return [];
    if (pair.head.count !== undefined) count ??= describeCount(spec, pair.head.count);
    const names = ['avg', ...spec.defaults.metrics, ...Object.keys(pair.head.metrics)];
    const cell = names.map((name) => cellOf(paired, pair, name)).find((each) => each?.head !== undefined);
    if (cell?.head === undefined) return [];
    const share = pair.head.share === undefined ? '' : ` (${pair.head.share}%)`;
    return [`${spec.family} ${cell.metric} ${formatValue(cell.head, cell.unit)}${share}`];
  });
  return [...(count ? [count] : []), ...costs].join(' · ');
}
