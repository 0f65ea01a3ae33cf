import type { Comparison } from '../results/comparison';
import type { Content } from '../results/input/content';
import { at, isObject, listOf, membersOf, textOf } from '../results/input/json';
import type { Run } from '../results/model';
import type { Reading } from '../results/reading';
import { isStoredRun, readStoredRun } from '../results/stored/run';
import { isHotpathReport, readHotpathReport } from './hotpath/report';
import { isComparisonBody, readComparisonBody } from './saved-comparison';

interface Format<Sign, Input> {
  matches(sign: Sign): boolean;
  read(input: Input): Run | Promise<Run | Comparison | Reading>;
}

/** Formats that are not one JSON document, told by how they start. */
export const STREAM_FORMATS: readonly Format<string, Content>[] = [
  {
    matches: (start) => start.trimStart().startsWith('\x1e'),
    read: async (content) => (await import('./qlog/read')).readQlogRecords(content, '\x1e'),
  },
  {
    matches: (start) => firstLineHas(start, /"(qlog_version|file_schema)"\s*:/, /"trace"\s*:/),
    read: async (content) => (await import('./qlog/read')).readQlogRecords(content, '\n'),
  },
  {
    matches: (start) => firstLineHas(start, /"type"\s*:\s*"(Metric|Point)"/, /"data"\s*:/),
    read: async (content) => (await import('./k6/points')).readK6Points(content),
  },
  {
    matches: (start) => /"reason"\s*:\s*"(benchmark|group)-complete"/.test(start),
    read: async (content) => (await import('./criterion/read')).readCriterionMessages(content),
  },
  {
    matches: (start) =>
      /^[^\s"]*Running\s\S+\stest\s@\s|^[^\s"]* *Thread Stats +Avg|^unable to connect to /m.test(start),
    read: async (content) => (await import('./wrk2/read')).readWrk2(await content.text()),
  },
];

/** The first that matches is used. Other tools' readers are loaded only when their turn comes. */
export const DOCUMENT_FORMATS: readonly Format<unknown, unknown>[] = [
  { matches: isStoredRun, read: readStoredRun },
  { matches: isComparisonBody, read: readComparisonBody },
  { matches: isHotpathReport, read: readHotpathReport },
  {
    matches: (json) =>
      has(json, 'qlog_version') || (textOf(at(json, 'file_schema')) ?? '').startsWith('urn:ietf:params:qlog:'),
    read: async (json) => (await import('./qlog/read')).readQlogDocument(json),
  },
  {
    matches: (json) => has(json, 'Benchmarks', 'HostEnvironmentInfo'),
    read: async (json) => (await import('./benchmarkdotnet/read')).readBenchmarkDotNet(json),
  },
  {
    matches: (json) => has(json, 'benchmarks', 'machine_info'),
    read: async (json) => (await import('./pytest-benchmark/read')).readPytestBenchmark(json),
  },
  {
    matches: (json) => isListOf(at(json, 'results'), 'command'),
    read: async (json) => (await import('./hyperfine/read')).readHyperfine(json),
  },
  {
    matches: (json) => has(at(json, 'metadata'), 'k6Version') && has(json, 'results'),
    read: async (json) => (await import('./k6/summaries')).readK6MachineSummary(json),
  },
  {
    matches: (json) => hasMemberWith(at(json, 'metrics'), 'values'),
    read: async (json) => (await import('./k6/summaries')).readK6HandleSummary(json),
  },
  {
    matches: (json) =>
      has(json, 'metrics', 'root_group') || has(at(json, 'metrics'), 'iterations', 'iteration_duration'),
    read: async (json) => (await import('./k6/summaries')).readK6Export(json),
  },
  {
    matches: (json) => has(json, 'summary', 'latencyPercentiles'),
    read: async (json) => (await import('./oha/read')).readOha(json),
  },
  {
    matches: (json) => hasMemberWith(at(json, 'benchmarks'), 'criterion_estimates_v1'),
    read: async (json) => (await import('./criterion/read')).readCritcmp(json),
  },
  {
    matches: (json) => has(at(json, 'mean') ?? at(json, 'Mean'), 'point_estimate'),
    read: async (json) => (await import('./criterion/read')).readLoneEstimates(json),
  },
  {
    matches: (json) => isListOf(json, 'name', 'value') || isListOf(json, 'name', 'unit'),
    read: async (json) => (await import('./custom/read')).readCustom(json),
  },
];

function has(value: unknown, ...keys: string[]): boolean {
  return isObject(value) && keys.every((key) => Object.hasOwn(value, key));
}

function hasMemberWith(value: unknown, key: string): boolean {
  return membersOf(value).some(([, member]) => has(member, key));
}

/** An empty list counts, so that a run in which nothing was measured is reported and not passed over. */
function isListOf(value: unknown, ...keys: string[]): boolean {
  return Array.isArray(value) && (value.length === 0 || listOf(value).some((item) => has(item, ...keys)));
}

function firstLineHas(start: string, ...signs: RegExp[]): boolean {
  const [line = ''] = start.trimStart().split('\n', 1);
  return line.startsWith('{') && signs.every((sign) => sign.test(line));
}
