import { groupBy } from '../common/group-by';
import { someOf } from '../common/wording';
import { SECTIONS } from '../policy/catalogue';
import { folderOf, stemOf } from './input/result-file';
import type { Conditions, Problem, Run, Table } from './model';
import type { Case, FileReading } from './reading';

interface Placed extends Case {
  readonly key: string;
  readonly path: string;
}

/** Makes one run of the readings of one tool. Broken files beside them count, so that they do not change a key. */
export function assembleRun(
  tool: { readonly name: string; readonly sections: readonly string[] },
  files: readonly FileReading[],
  brokenPaths: readonly string[] = [],
): Run {
  const first = files[0]?.reading;
  if (!first) throw new Error('A run needs a reading.');
  const sections = SECTIONS.filter(({ id }) => tool.sections.includes(id));
  const resource = sections[0]?.resource;
  const notes = files.flatMap(({ path, reading }) =>
    (reading.notes ?? []).map((note) => (files.length > 1 && path ? `${path}: ${note}` : note)),
  );
  const problems = files.flatMap(fileProblems);

  const cases: (Case & { key: string })[] = [];
  for (const [key, group] of groupBy(distinguish(withoutCopies(place(files, brokenPaths))), (item) => item.key)) {
    if (first.mergeRuns) {
      const scenario = first.mergeRuns(key, group);
      cases.push({ ...scenario.merged, key });
      notes.push(...scenario.notes);
    } else {
      cases.push(group.length === 1 ? group[0] : { key, sections: {}, failure: duplicated(group) });
    }
  }
  for (const { key, failure } of cases)
    if (failure) problems.push({ key, resource, message: `\`${key}\` ${failure}.` });

  const stray = cases
    .flatMap((each) => Object.keys(each.sections))
    .find((id) => !sections.some((spec) => spec.id === id));
  if (stray) throw new Error(`${stray} is not among the sections of ${tool.name}.`);
  const tables = sections.map(({ id }) => ({
    section: id,
    entries: cases.flatMap(({ key, sections: measured }) => (measured[id] ? [{ key, ...measured[id] }] : [])),
  }));
  const { conditions, disagreements } = mergeConditions(files);
  return {
    kind: 'run',
    tool: tool.name,
    format: first.format,
    tables: tables.filter((table) => table.entries.length > 0),
    conditions,
    notes: [...new Set([...notes, ...tables.flatMap(unreadableNotes), ...disagreements])],
    problems,
    commit: first.commit,
    createdAt: first.createdAt,
  };
}

function fileProblems({ path, label, reading }: FileReading): Problem[] {
  const faults = reading.faults ?? [];
  const causes = faults.length + reading.cases.length > 0 ? faults : ['it holds no case, so check that something ran'];
  return causes.map((cause) => ({ key: path || label, message: `${label}: ${cause}.` }));
}

/** They become problems only where a gate judges them. */
function unreadableNotes({ section, entries }: Table): string[] {
  const damaged = entries.filter(({ unreadable }) => unreadable);
  const metrics = [...new Set(damaged.flatMap(({ unreadable = [] }) => unreadable))];
  if (damaged.length === 0) return [];
  return [
    `${section}: the file has no plain number for ${someOf(metrics)} of ${someOf(damaged.map(({ key }) => key))}.`,
  ];
}

/** Gives a key to the cases that are whole files. */
function place(files: readonly FileReading[], brokenPaths: readonly string[]): Placed[] {
  const paths = [...files.map(({ path }) => path), ...brokenPaths];
  const atTop = paths.filter((path) => folderOf(path) === '').length;
  return files.flatMap(({ path, reading }) => {
    const folder = folderOf(path);
    const stem = stemOf(path);
    const scenario = folder.replace(/(^|\/)(client|server)$/, '') || (folder || atTop === 1 ? 'all' : stem);
    const fileKey = reading.mergeRuns ? scenario : paths.length === 1 ? 'all' : stem;
    // Files that are each a whole run may well share the names of their parts.
    const isWholeRun = !reading.mergeRuns && reading.cases.some((item) => item.key === undefined);
    return reading.cases.map((item) => {
      const where = item.key === undefined ? folder : [folder, stem].filter(Boolean).join('/');
      return { ...item, key: item.key ?? fileKey, variant: isWholeRun ? where : item.variant, path };
    });
  });
}

function withoutCopies(cases: readonly Placed[]): Placed[] {
  const firstPaths = new Map<string, string>();
  return cases.filter(({ fingerprint, path }) => {
    if (fingerprint === undefined) return true;
    if (!firstPaths.has(fingerprint)) firstPaths.set(fingerprint, path);
    return firstPaths.get(fingerprint) === path;
  });
}

function distinguish(cases: readonly Placed[]): Placed[] {
  const shared = new Set<string>();
  for (const [key, group] of groupBy(cases, (item) => item.key)) {
    if (group.some(({ variant }) => variant !== group[0].variant)) shared.add(key);
  }
  return cases.map((item) =>
    item.variant && shared.has(item.key) ? { ...item, key: `${item.key} [${item.variant}]` } : item,
  );
}

function duplicated(group: readonly Placed[]): string {
  const paths = [...new Set(group.map(({ path }) => path))];
  return paths.length > 1
    ? `appears in several files (${someOf(paths)}), so remove those left from other runs`
    : `appears ${group.length} times, so give each case a name of its own`;
}

/** One debug build or debugger taints the whole run. */
function mergeConditions(files: readonly FileReading[]): { conditions: Conditions; disagreements: string[] } {
  const stated = files.map(({ reading }) => reading.conditions ?? {});
  const known = stated.flatMap((conditions) => Object.entries(conditions)).filter(([, value]) => value !== undefined);
  const conditions: Conditions = {
    ...Object.fromEntries(known.reverse()),
    ...(stated.some(({ build }) => build === 'debug') && { build: 'debug' }),
    ...(stated.some((each) => each.debugger) && { debugger: true }),
  };
  const disagreements = (['cpu', 'os', 'runtime'] as const).flatMap((name) => {
    const values = [...new Set(stated.flatMap((each) => each[name] ?? []))];
    return values.length > 1 ? [`The files of this run do not agree on the ${name}: ${someOf(values)}.`] : [];
  });
  return { conditions, disagreements };
}
