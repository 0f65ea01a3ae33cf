import { groupBy } from '../common/group-by';
import { type Notice, note, problem } from '../common/notice';
import { someOf } from '../common/wording';
import { SECTIONS } from '../policy/catalogue';
import { folderOf, stemOf } from './input/result-file';
import type { Conditions, Run, Table } from './model';
import type { Case, FileReading } from './reading';

interface Placed extends Case {
  readonly key: string;
  readonly path: string;
  readonly identities?: readonly string[];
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
  const notices = files.flatMap((file) => fileNotices(file, files.length > 1));

  const cases: Omit<Placed, 'path'>[] = [];
  for (const [key, group] of groupBy(distinguish(withoutCopies(place(files, brokenPaths))), (item) => item.key)) {
    const [{ identities }] = group;
    if (first.mergeRuns) {
      const scenario = first.mergeRuns(key, group);
      cases.push({ ...scenario.merged, key, identities });
      notices.push(...scenario.notices);
    } else {
      cases.push(group.length === 1 ? group[0] : { key, sections: {}, failure: duplicated(group) });
    }
  }
  for (const { key, failure } of cases)
    if (failure) notices.push(problem('failed-case', `\`${key}\` ${failure}.`, { subject: key, resource }));

  const stray = cases
    .flatMap((each) => Object.keys(each.sections))
    .find((id) => !sections.some((spec) => spec.id === id));
  if (stray) throw new Error(`${stray} is not among the sections of ${tool.name}.`);
  const tables = sections.map(({ id }) => ({
    section: id,
    entries: cases.flatMap(({ key, identities, sections: measured }) =>
      measured[id] ? [{ key, ...measured[id], identities }] : [],
    ),
  }));
  const { conditions, disagreements } = mergeConditions(files);
  return {
    kind: 'run',
    tool: tool.name,
    format: first.format,
    tables: tables.filter((table) => table.entries.length > 0),
    conditions,
    notices: [...notices, ...tables.flatMap(unreadableNotes), ...disagreements],
    primarySection: first.primarySection,
    commit: first.commit,
    createdAt: first.createdAt,
  };
}

function fileNotices({ path, label, reading }: FileReading, isOneOfSeveral: boolean): Notice[] {
  const faults = reading.faults ?? [];
  const causes = faults.length + reading.cases.length > 0 ? faults : ['it holds no case, so check that something ran'];
  const prefix = isOneOfSeveral && path ? `${path}: ` : '';
  return [
    ...(reading.notices ?? []).map((notice) => ({ ...notice, message: prefix + notice.message })),
    ...causes.map((cause) => problem('broken-file', `${label}: ${cause}.`, { subject: path || label })),
  ];
}

/** They become problems only where a gate judges them. */
function unreadableNotes({ section, entries }: Table): Notice[] {
  const damaged = entries.filter(({ unreadable }) => unreadable);
  const metrics = [...new Set(damaged.flatMap(({ unreadable = [] }) => unreadable))];
  if (damaged.length === 0) return [];
  const message = `${section}: the file has no plain number for ${someOf(metrics)} of ${someOf(damaged.map(({ key }) => key))}.`;
  return [note('unreadable-value', message, { subject: section })];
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
      const key = item.key ?? fileKey;
      const variant = isWholeRun ? where : item.variant;
      // A file on its own is `all`, and goes by its stem once another joins it.
      const name = item.key ?? (reading.mergeRuns && folder ? scenario : stem);
      return { ...item, key, variant, path, identities: identitiesOf(name, [variant, item.settings], key) };
    });
  });
}

/** Its key as it would be among neighbours of the same name. Nothing where that is the key in any case. */
function identitiesOf(name: string, variants: readonly (string | undefined)[], key: string): string[] | undefined {
  const stated = variants.flatMap((variant) => (variant ? `${name} [${variant}]` : []));
  if (stated.length > 0) return [...new Set(stated)];
  return name === key ? undefined : [name];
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
function mergeConditions(files: readonly FileReading[]): { conditions: Conditions; disagreements: Notice[] } {
  const stated = files.map(({ reading }) => reading.conditions ?? {});
  const known = stated.flatMap((conditions) => Object.entries(conditions)).filter(([, value]) => value !== undefined);
  const conditions: Conditions = {
    ...Object.fromEntries(known.reverse()),
    ...(stated.some(({ build }) => build === 'debug') && { build: 'debug' }),
    ...(stated.some((each) => each.debugger) && { debugger: true }),
  };
  const disagreements = (['cpu', 'os', 'runtime'] as const).flatMap((name) => {
    const values = [...new Set(stated.flatMap((each) => each[name] ?? []))];
    return values.length > 1
      ? [note('conditions', `The files of this run do not agree on the ${name}: ${someOf(values)}.`)]
      : [];
  });
  return { conditions, disagreements };
}
