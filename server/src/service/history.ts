import { InputError } from '../common/input-error';
import { type Notice, note } from '../common/notice';
import { counted, shown, someOf } from '../common/wording';
import type { Measurement } from '../history/measurement';
import { type BenchmarkHistory, type Commit, type HistoryReport, reportOn } from '../history/report';
import { orderCommits, type Rules, rulesOver, seriesOf } from '../history/series';
import { trendsOf } from '../history/trend';
import { findSection, resourceOf } from '../policy/catalogue';
import { matches } from '../policy/pattern';
import { branchOf, commitPages, dateOfCommit, knownCommits } from '../workspace/commit-order';
import { commitOf } from '../workspace/git';
import { benchmarksWithHistory, readMeasurements } from '../workspace/history-store';
import { policyFor } from './policies';

export interface HistoryRequest {
  /** Without one, every benchmark that has a history. */
  readonly benchmark?: string;
  readonly policy?: string;
  readonly entry?: string;
  readonly since?: string;
}

/** A benchmark's measurements on the branch that is checked out, and their commits in order. */
export interface Timeline {
  readonly benchmark: string;
  readonly measurements: readonly Measurement[];
  readonly commits: readonly Commit[];
  readonly notices: readonly Notice[];
}

export async function describeHistory(root: string, request: HistoryRequest): Promise<HistoryReport> {
  const { benchmark, entry, since, policy } = request;
  const stored = benchmarksWithHistory(root);
  if (benchmark !== undefined && stored.length > 0 && !stored.includes(benchmark))
    throw new InputError(`Benchmark \`${benchmark}\` has no history; choose ${someOf(stored)}.`);
  const names = stored.filter((name) => (benchmark ?? name) === name);
  const timelines = await Promise.all(names.map((name) => readTimeline(root, name, true)));
  const start = since === undefined || timelines.length === 0 ? undefined : await startOf(root, since, timelines);
  const histories = timelines.map((timeline) => {
    const rules = rulesOfBenchmark(root, timeline.benchmark, sectionsOf(timeline), policy);
    return analyse(timeline, rules, start?.(timeline));
  });
  return reportOn(entry === undefined || histories.length === 0 ? histories : narrowed(histories, entry), since);
}

/** Without git, as in an editor that does not trust the folder, commits are in the order of their dates. */
export async function readTimeline(root: string, benchmark: string, useGit: boolean): Promise<Timeline> {
  const [branch, pages, { measurements: all, notices }] = await Promise.all([
    useGit ? branchOf(root) : [],
    useGit ? commitPages(root) : undefined,
    readMeasurements(root, benchmark),
  ]);
  const onBranch = new Set(branch);
  const others = [...new Set(all.map(({ commit }) => commit))].filter((commit) => !onBranch.has(commit));
  // What another branch did says nothing about this one.
  const elsewhere = branch.length > 0 ? await knownCommits(root, others) : new Set<string>();
  if (elsewhere.size > 0) {
    const commits = counted(elsewhere.size, 'measured commit is', 'measured commits are');
    notices.push(note('other-branch', `${commits} not in the history of HEAD, and so left out of \`${benchmark}\`.`));
  }
  const measurements = all.filter(({ commit }) => !elsewhere.has(commit));
  const byCommit = new Map(measurements.map((measurement) => [measurement.commit, measurement]));
  const commits = orderCommits(measurements, branch).map((id) => {
    const { date = '', url = pages && pages + id } = byCommit.get(id) ?? {};
    return { id, date, url };
  });
  return { benchmark, measurements, commits, notices };
}

export function analyse({ measurements, ...timeline }: Timeline, rules: Rules, since?: number): BenchmarkHistory {
  const order = timeline.commits.map(({ id }) => id);
  return { ...timeline, trends: trendsOf(seriesOf(measurements, order, rules), since) };
}

export function sectionsOf({ measurements }: Timeline): string[] {
  return [...new Set(measurements.flatMap(({ tables }) => tables.map(({ section }) => section)))];
}

/** The saved policy or gate of a benchmark, whichever each section belongs in. */
export function rulesOfBenchmark(
  root: string,
  benchmark: string,
  sections: readonly string[],
  explicit?: string,
): Rules {
  return rulesOver(sections, (section) => {
    const spec = findSection(section);
    const tool = spec && resourceOf(spec).dialect === 'policy' ? 'hotpath' : 'custom';
    return policyFor({ root, benchmark, head: { tool }, explicit })?.policy;
  });
}

/** Gives the place in a timeline of the last commit that is `since`, or came before it. */
async function startOf(root: string, since: string, timelines: readonly Timeline[]) {
  const stored = timelines.flatMap(({ commits }) => commits);
  const isPrefix = /^[0-9a-f]{7,}$/i.test(since);
  const id =
    (await commitOf(root, since)) ?? stored.find(({ id }) => isPrefix && id.startsWith(since.toLowerCase()))?.id;
  if (!id) throw new InputError(`${shown(since)} names no commit in this repository or in the history.`);
  const [ancestors, branch] = (await Promise.all([branchOf(root, id), branchOf(root)])).map((ids) => new Set(ids));
  const date = (await dateOfCommit(root, id)) ?? stored.find((commit) => commit.id === id)?.date ?? '';
  const isBefore = (commit: Commit) =>
    ancestors?.size && branch?.has(commit.id) ? ancestors.has(commit.id) : Date.parse(commit.date) <= Date.parse(date);
  return ({ commits }: Timeline) => {
    const own = commits.findIndex((commit) => commit.id === id);
    return own >= 0 ? own : Math.max(0, commits.findLastIndex(isBefore));
  };
}

/** The common factor needs every series, so the others are dropped only now. */
function narrowed(histories: readonly BenchmarkHistory[], pattern: string): BenchmarkHistory[] {
  const matching = histories
    .map((history) => ({ ...history, trends: history.trends.filter(({ key }) => matches(pattern, key)) }))
    .filter(({ trends }) => trends.length > 0);
  if (matching.length > 0) return matching;
  const keys = [...new Set(histories.flatMap(({ trends }) => trends.map(({ key }) => key)))];
  throw new InputError(`No entry in the history matches ${shown(pattern)}; it has ${someOf(keys, 5) || 'none'}.`);
}
