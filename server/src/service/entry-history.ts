// What an editor shows of the history of one entry, and where it would start a search for the commit.
import { setTimeout as wait } from 'node:timers/promises';
import { messagesOf } from '../common/notice';
import type { BenchmarkHistory } from '../history/report';
import { rulesOver } from '../history/series';
import type { Trend } from '../history/trend';
import { type Policy, variantsOf } from '../policy/model';
import { headCommit } from '../workspace/git';
import type { Timeline } from './history';
import type { Benchmark } from './model';

/** A chart of this size has no room for more, and finding their steps takes a moment at most. */
const LATEST_COMMITS = 300;
/** What else a hover or the details have to say waits no longer than this for a history to be read. */
const PATIENCE_MS = 150;

interface Loaded {
  /** Of the files and the checked-out commit. */
  readonly stamp: string;
  readonly timeline: Promise<Timeline>;
  analysed?: { readonly metrics: string; readonly history: BenchmarkHistory };
}

/** By benchmark. Each is read when it is first asked for. */
const histories = new Map<string, Loaded>();

export interface EntrySeries {
  /** The one that was measured last comes first. */
  readonly series: readonly { readonly history: BenchmarkHistory; readonly trend: Trend }[];
  /** Why measurements are missing, such as a damaged file. Any of them may be this entry's. */
  readonly warnings: readonly string[];
}

/** If reading takes long, it gives no series and calls `onLate`. */
export async function seriesOfEntry(
  benchmark: Benchmark,
  key: string,
  { useGit, onLate }: { useGit: boolean; onLate?: () => void },
): Promise<EntrySeries> {
  const loaded = await load(benchmark, useGit);
  const timeline = loaded && (await Promise.race([loaded.timeline, wait(PATIENCE_MS, undefined, { ref: false })]));
  if (!timeline) {
    void loaded?.timeline.then(onLate);
    return { series: [], warnings: [] };
  }
  const { analyse, sectionsOf } = await import('./history');
  const policy = benchmark.policy?.policy;
  const metrics = metricsOf(policy);
  if (loaded.analysed?.metrics !== metrics) {
    const rules = rulesOver(sectionsOf(timeline), () => policy);
    loaded.analysed = { metrics, history: analyse(timeline, rules) };
  }
  const { history } = loaded.analysed;
  const series = history.trends
    .filter((trend) => trend.key === key && trend.values.length > 1)
    .sort((a, b) => (b.runs.at(-1) ?? 0) - (a.runs.at(-1) ?? 0))
    .map((trend) => ({ history, trend }));
  return { series, warnings: messagesOf(timeline.notices, 'warning') };
}

/**
 * The commits that a regression lies between, as far as the results name them. Nothing when they are one commit, since
 * the change is then not committed yet.
 */
export function endsOf({ judgement }: Benchmark): { good?: string; bad?: string } | undefined {
  const { head, baselines, recorded } = judgement.comparison;
  const [good, bad] = [baselines[0]?.commit, recorded?.pullRequestCommit ?? head.commit];
  return good !== undefined && good === bad ? undefined : { good, bad };
}

async function load({ id, root, name }: Benchmark, useGit: boolean): Promise<Loaded | undefined> {
  const files = (await import('../workspace/history-store')).historyStamp(root, name);
  if (files === undefined) return undefined;
  const { readTimeline } = await import('./history');
  const stamp = `${files} ${useGit && (await headCommit(root))}`;
  const known = histories.get(id);
  if (known?.stamp === stamp) return known;
  const loaded = { stamp, timeline: readTimeline(root, name, useGit).then(latestOf) };
  histories.set(id, loaded);
  return loaded;
}

function latestOf(timeline: Timeline): Timeline {
  const commits = timeline.commits.slice(-LATEST_COMMITS);
  const ids = new Set(commits.map(({ id }) => id));
  return { ...timeline, commits, measurements: timeline.measurements.filter(({ commit }) => ids.has(commit)) };
}

/** All of a policy that a chart depends on. Typing a threshold must not have the steps sought again. */
function metricsOf(policy: Policy | undefined): string {
  const settings = policy?.sections.flatMap(variantsOf).map(({ spec, metrics, resource, override }) => {
    const directions = [resource.higherIsBetter, resource.lowerIsBetter].map((list) => list.map(({ value }) => value));
    return [spec.id, override?.match.value, metrics.value, directions];
  });
  return JSON.stringify(settings ?? []);
}
