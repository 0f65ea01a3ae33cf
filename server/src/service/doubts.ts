// Reasons to think that the results which were judged are not the ones that the user means.
import { basename, dirname, join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { type Notice, warning } from '../common/notice';
import { someOf } from '../common/wording';
import { fileKindOf } from '../policy/file-kind';
import type { Comparison } from '../results/comparison';
import type { Run } from '../results/model';
import { baselineFolder, type Listing, type ResultSet, sideLabel } from '../workspace/discovery';
import { resultsFolder } from '../workspace/disk';
import { isInside, labelOf } from '../workspace/paths';
import { ownerOfPolicy } from '../workspace/policy-file';
import type { AppliedPolicy } from './policies';
import type { Latest, Read } from './results';

/** Sides that are measured by hand come minutes apart, in either order. One that is older than this was left over. */
const LONGEST_GAP_MS = 30 * 60_000;

/** A side that is older than the one which was evidently meant, or that hides it. */
export function staleSides({ set, benchmark, opened }: Latest, { head, baselines, recorded }: Comparison): Notice[] {
  const [base, after] = set.bases;
  // Rounds take turns, so either side may be the later.
  if (!base || recorded || head.rounds) return [];
  const { root, written } = set;
  const timeOf = (path: string) => written[path] ?? Number.NaN;
  const stale = (path: string, message: string) => warning('stale-results', message, { subject: labelOf(root, path) });
  const [baseLabel, headLabel] = [sideLabel(root, base), sideLabel(root, set.head)];
  const notices: Notice[] = [];

  // The file times of chosen files mean little: they are often downloads.
  const lags = [statedTime(baselines[0]) - statedTime(head), opened ? 0 : timeOf(base.path) - timeOf(set.head.path)];
  if (lags.some((lag) => lag > LONGEST_GAP_MS)) {
    const message = `Head (${headLabel}) is older than its baseline (${baseLabel}), so it may be left over from an earlier change. Measure head again.`;
    notices.push(stale(set.head.path, message));
  }
  if (opened) return notices;

  if (after && /base-after/.test(basename(after.path)) && timeOf(set.head.path) - timeOf(after.path) > LONGEST_GAP_MS) {
    const message = `${sideLabel(root, after)} is older than head, so it is left over from an earlier run. Measure it again, or delete it.`;
    notices.push(stale(after.path, message));
  }
  const saved = baselineFolder(root, benchmark);
  const newer = [
    ...(set.unused ?? []).filter((path) => timeOf(path) > timeOf(base.path)),
    ...(timeOf(saved) > set.modified && !set.bases.some(({ path }) => isInside(saved, path)) ? [saved] : []),
  ];
  for (const path of newer) {
    const message = `The baseline ${labelOf(root, path)} is newer than ${baseLabel}, which is used in its place. To use it, delete the older one or take it out of hotpath/benchmarks.toml.`;
    notices.push(stale(path, message));
  }
  return notices;
}

/** Results of the same benchmark that were not judged, and that the latest do not replace. */
export function passedOverResults(latest: Latest, comparison: Comparison, listing: Listing | undefined): Notice[] {
  if (latest.opened) return [];
  const { set, benchmark } = latest;
  const labels = (paths: readonly string[]) =>
    someOf(
      paths.map((path) => labelOf(set.root, path)),
      10,
    );
  const others = latest.older
    .filter((older) => !isReplaced(older, set, comparison))
    .map((older) => older.set.head.path);
  const headless = (listing?.headless ?? []).filter(
    (each) => each.benchmark === set.benchmark || (each.benchmark ?? 'default') === benchmark,
  );
  return [
    others.length > 0 &&
      `Only ${sideLabel(set.root, set.head)}, the newest, is judged, and not ${labels(others)}. Give each result a folder of its own under .hotpath/, or delete those that are out of date.`,
    headless.length > 0 &&
      `There is no head for the baseline ${labels(headless.map(({ path }) => path))}, so it was not judged. Measure head, or delete the baseline.`,
  ].flatMap((message) => (message ? [warning('passed-over', message)] : []));
}

/** Files that look like this benchmark's policy or gate, and are not read because of their name or place. */
export function passedOverPolicies(
  { set, benchmark }: Latest,
  applied: AppliedPolicy | undefined,
  listing: Listing | undefined,
): Notice[] {
  const { root } = set;
  const known = new Set([...(listing?.sets ?? []), ...(listing?.declared ?? [])].map((each) => each.benchmark));
  const hasOwnFile = basename(applied?.path ?? '').startsWith(`${benchmark}-`);
  const isMeant = (path: string) => {
    const name = basename(path);
    if (dirname(path) !== join(root, 'hotpath') || !fileKindOf(name)) return true;
    const owner = ownerOfPolicy(name);
    if (owner === undefined || hasOwnFile || owner === benchmark || known.has(owner)) return false;
    const isMisspelt = distance(owner.toLowerCase(), benchmark.toLowerCase()) <= Math.min(2, benchmark.length / 4);
    return isMisspelt || (set.benchmark === undefined && basename(set.head.path).startsWith(owner));
  };
  return (listing?.policies ?? [])
    .filter((path) => path !== applied?.path && isMeant(path))
    .map((path) => {
      const label = labelOf(root, path);
      const kind = /gate/i.test(basename(path)) ? 'gate' : 'policy';
      const message = `${label} looks like a ${kind}, but it is not read. To judge \`${benchmark}\` by it, name it hotpath/${benchmark}-${kind}.toml or hotpath/${kind}.toml.`;
      return warning('passed-over', message, { subject: label });
    });
}

function isReplaced({ set, loaded }: Read, newest: ResultSet, latest: Comparison): boolean {
  // Runs and fetches write there, so it holds what the user last asked for.
  const inOwnFolder =
    newest.benchmark !== undefined && isInside(resultsFolder(newest.root, newest.benchmark), newest.head.path);
  if (!loaded) return inOwnFolder;
  const older = loaded.comparison;
  if (older.recorded && isPartOf(older.head, latest.head)) return true;
  if (latest.recorded && isPartOf(latest.head, older.head)) return true;
  const age = statedTime(latest.head) - statedTime(older.head);
  if (older.recorded) return !older.recorded.verdict.regressed || age > 0;
  if (age < 0) return false;
  if (latest.recorded) return inOwnFolder || age > 0;
  // Two pairs in one folder, such as `linux-head.json` and `mac-head.json`, are both meant.
  const isBeside = dirname(set.head.path) === dirname(newest.head.path);
  return sharesEntries(older.head, latest.head) && (set.bases.length === 0 || (inOwnFolder && !isBeside));
}

/** A saved comparison lists some of the entries of the run that it was made from. */
function isPartOf(part: Run, whole: Run): boolean {
  const values = valuesOf(whole);
  const listed = [...valuesOf(part)];
  return (
    listed.length > 0 && listed.every(([id, metrics]) => JSON.stringify(values.get(id)) === JSON.stringify(metrics))
  );
}

function sharesEntries(one: Run, other: Run): boolean {
  const values = valuesOf(other);
  return [...valuesOf(one).keys()].some((id) => values.has(id));
}

function valuesOf({ tables }: Run): Map<string, object> {
  return new Map(
    tables.flatMap(({ section, entries }) => entries.map(({ key, metrics }) => [`${section} ${key}`, metrics])),
  );
}

/** NaN when the run does not say when it was measured, which makes every comparison with it false. */
function statedTime(run: Run | undefined): number {
  return Date.parse(run?.createdAt ?? '');
}
