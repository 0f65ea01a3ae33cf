import { median } from 'simple-statistics';
import { InputError } from '../../common/input-error';
import { type Notice, note } from '../../common/notice';
import { shown, someOf } from '../../common/wording';
import { amountsOf, MILLISECOND } from '../../results/amounts';
import { at, listOf, textOf } from '../../results/input/json';
import type { Interval } from '../../results/model';
import type { Case, Measured, Reading } from '../../results/reading';

/** The audit behind each metric, by section. */
const AUDITS = {
  'pages.timing': { lcp: 'largest-contentful-paint', tti: 'interactive', tbt: 'total-blocking-time' },
  'pages.layout': { cls: 'cumulative-layout-shift' },
} as const;

/** The range of fewer runs says too little about where their median lies. */
const RUNS_FOR_BOUNDS = 3;

interface PageRun extends Case {
  readonly host: string;
}

export function readLighthouse(report: unknown): Reading {
  const address = ['requestedUrl', 'finalDisplayedUrl', 'finalUrl']
    .map((field) => textOf(at(report, field)))
    .find(Boolean);
  if (!address || !URL.canParse(address)) throw new InputError('it does not say which page Lighthouse loaded');
  // The host and the port often differ between the sides, as with preview deployments.
  const { hostname, pathname, search, hash } = new URL(address);
  const device = at(report, 'configSettings', 'formFactor') ?? at(report, 'configSettings', 'emulatedFormFactor');
  const key = `${pathname}${search}${hash}${device === 'desktop' ? ' [desktop]' : ''}`;
  const run: PageRun = { key, host: hostname, ...measurementsOf(report) };
  const browser = /Chrome\/\d+/.exec(textOf(at(report, 'environment', 'hostUserAgent')) ?? '')?.[0];
  return {
    format: 'lighthouse',
    cases: [run],
    conditions: { runtime: browser?.replace('/', ' '), toolVersion: textOf(at(report, 'lighthouseVersion')) },
    createdAt: textOf(at(report, 'fetchTime')),
    notices: listOf(at(report, 'runWarnings')).map((said) =>
      note('conditions', `Lighthouse warns: ${shown(textOf(said) ?? '')}`),
    ),
    mergeRuns,
  };
}

function measurementsOf(report: unknown): Pick<Case, 'sections' | 'failure'> {
  const code = textOf(at(report, 'runtimeError', 'code'));
  if (code && code !== 'NO_ERROR')
    return { sections: {}, failure: `did not load (${shown(code)}), so check that the server was up` };
  const measured = (audits: Readonly<Record<string, string>>, scale: number): Measured | undefined => {
    // An audit that failed has no value, which is unreadable. One that was not run is absent.
    const stated = Object.entries(audits).flatMap(([metric, id]) => {
      const audit = at(report, 'audits', id);
      const isAbsent = audit === undefined || at(audit, 'scoreDisplayMode') === 'notApplicable';
      return isAbsent ? [] : [[metric, at(audit, 'numericValue') ?? null]];
    });
    return stated.length > 0 ? amountsOf(Object.fromEntries(stated), scale) : undefined;
  };
  const [timing, layout] = [measured(AUDITS['pages.timing'], MILLISECOND), measured(AUDITS['pages.layout'], 1)];
  if (timing || layout) return { sections: { 'pages.timing': timing, 'pages.layout': layout } };
  return { sections: {}, failure: 'has no performance audit, so run Lighthouse with its `performance` category' };
}

/** Several reports of one page are repeated runs. */
function mergeRuns(_: string, runs: readonly (Case | PageRun)[]): { merged: Case; notices: Notice[] } {
  const hosts = [...new Set(runs.flatMap((run) => ('host' in run ? run.host : [])))];
  const failure =
    hosts.length > 1
      ? `was measured on several hosts (${someOf(hosts)}), so give each site a benchmark of its own`
      : runs.find((run) => run.failure)?.failure;
  if (failure) return { merged: { sections: {}, failure }, notices: [] };
  const sections = Object.keys(AUDITS).map((id) => [id, medianOf(runs.flatMap((run) => run.sections[id] ?? []))]);
  return { merged: { sections: Object.fromEntries(sections) }, notices: [] };
}

/** The median of each metric, with the range of the runs as its bounds. */
function medianOf(runs: readonly Measured[]): Measured | undefined {
  if (runs.length === 0) return undefined;
  const unreadable = [...new Set(runs.flatMap((run) => run.unreadable ?? []))];
  const metrics: Record<string, number> = {};
  const bounds: Record<string, Interval> = {};
  for (const name of new Set(runs.flatMap((run) => Object.keys(run.metrics)))) {
    if (unreadable.includes(name)) continue;
    const values = runs.flatMap((run) => run.metrics[name] ?? []).sort((a, b) => a - b);
    metrics[name] = median(values);
    if (values.length >= RUNS_FOR_BOUNDS) bounds[name] = [values[0] ?? 0, values.at(-1) ?? 0];
  }
  return {
    count: runs.length,
    metrics,
    bounds,
    unreadable: unreadable.length > 0 ? unreadable : undefined,
    boundsOptional: true,
  };
}
