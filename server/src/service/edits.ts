import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { type Answer, answersFor, type Subject } from '../answers';
import { firstPolicyIgnoring } from '../answers/ignore';
import { starterText } from '../authoring/starter';
import { BENCHMARK_NAME_RULE, isBenchmarkName } from '../common/benchmark-name';
import { InputError } from '../common/input-error';
import type { Dialect } from '../policy/catalogue';
import { setBenchmarkPaths, type TextChange } from '../policy/edits';
import { hasErrors } from '../policy/problems';
import { nodeAt } from '../policy/toml/tree';
import { BENCHMARKS_FILE } from '../workspace/benchmarks-file';
import { isPresent, writeWhole } from '../workspace/disk';
import { labelOf } from '../workspace/paths';
import { choosePolicy, policyLabel, policyPath } from '../workspace/policy-file';
import type { Analysis } from './analysis';
import type { Benchmark, Project } from './model';
import type { Policies } from './policies';

/** Changes to one of the user's files, for the editor to apply so that they can be undone. */
export interface FileChange {
  readonly path: string;
  /** The text that the changes apply to. Absent when the file is to be created. */
  readonly before?: string;
  readonly changes: readonly TextChange[];
}

/** An answer to a finding, tied to the file that it edits or points into. */
export interface Action extends Omit<Answer, 'id' | 'edits'> {
  readonly id: Answer['id'] | 'first-policy';
  readonly path: string;
  /** The file's text, which `span` is in. */
  readonly text: string;
  /** Absent when it is disabled, or only goes somewhere. */
  readonly change?: (reason?: string) => FileChange;
}

/** What can be done about a row or a budget check, most usual first. Quick fixes and the panel both show this list. */
export function actionsFor(analysis: Analysis, benchmark: Benchmark, subject: Subject, isFinding: boolean): Action[] {
  const { path, parsed } = benchmark.policy ?? {};
  if (path === undefined) return isFinding ? firstPolicyActions(benchmark, subject) : [];
  if (!parsed) return [];
  const { text } = parsed;
  return answersFor(parsed, subject, analysis.judgedBy(path)).map(({ edits, ...answer }) => ({
    ...answer,
    path,
    text,
    change: edits && ((reason) => ({ path, before: text, changes: edits(reason) })),
  }));
}

/** With no policy file there is nothing to edit, so the ignore comes with a file made from what judged the results. */
function firstPolicyActions({ judgement, dialect, root }: Benchmark, subject: Subject): Action[] {
  const first = subject.kind === 'row' ? firstPolicyIgnoring(judgement.comparison, dialect, subject) : undefined;
  if (!first) return [];
  const path = policyPath(root, dialect);
  const title = `${first.title}, in a new ${labelOf(root, path)}`;
  const change = () => ({ path, changes: [{ start: 0, end: 0, text: first.text }] });
  return [{ id: 'first-policy', title, takesReason: false, path, text: '', change }];
}

/** The change that makes `benchmarks.toml` name the files that a benchmark was read from. */
export function benchmarkEntryChange(policies: Policies, { root, paths }: Benchmark, name: string): FileChange {
  if (!isBenchmarkName(name)) throw new InputError(`That cannot name a benchmark: ${BENCHMARK_NAME_RULE}.`);
  const path = join(root, BENCHMARKS_FILE);
  const exists = isPresent(path);
  const { parsed, unreadable } = policies.file(path, 'benchmarks');
  if (exists && unreadable) throw new InputError(`${BENCHMARKS_FILE}: ${unreadable}.`);
  if (hasErrors(parsed.problems)) throw new InputError(`${BENCHMARKS_FILE} has errors; mend them first.`);
  // The table may be in text that is not saved yet.
  if (nodeAt(parsed.tree, [name])) throw new InputError(`${BENCHMARKS_FILE} has a table \`${name}\` already.`);
  const base = paths.slice(0, -1).map((side) => side.savedBaseline ?? labelOf(root, side.path));
  const head = labelOf(root, paths.at(-1)?.path ?? root);
  return { path, before: exists ? parsed.text : undefined, changes: setBenchmarkPaths(parsed, name, { base, head }) };
}

export interface Starter {
  readonly path: string;
  readonly text: string;
  readonly dialect: Dialect;
  readonly exists: boolean;
}

/** A first policy or gate, made to fit the results, for the file that would apply to them. */
export async function starterFor(
  project: Project,
  wanted: { benchmark?: Benchmark; dialect?: Dialect },
): Promise<Starter> {
  const benchmark = wanted.benchmark ?? newestOf(project, wanted);
  const { root } = benchmark ?? project;
  const { dialect, text } = await draft(root, benchmark, wanted.dialect);
  const chosen = choosePolicy({ root, benchmark: benchmark?.name, dialect, from: root });
  const path = chosen?.path ?? policyPath(root, dialect);
  return { path, text, dialect, exists: isPresent(path) };
}

/** Writes the shared policy or gate, or one benchmark's own. An existing file is replaced only with `force`. */
export async function writeStarter(
  project: Project,
  wanted: { name?: string; dialect?: Dialect; force?: boolean },
): Promise<Starter> {
  const { root } = project;
  const benchmark = newestOf(project, { ...wanted, dialect: wanted.dialect ?? 'policy' }) ?? newestOf(project, wanted);
  const { dialect, text } = await draft(root, benchmark, wanted.dialect);
  const path = policyPath(root, dialect, wanted.name);
  const exists = isPresent(path);
  const label = labelOf(root, path);
  if (exists && lstatSync(path).isSymbolicLink()) {
    throw new InputError(`${label}: it is a symbolic link, which is never replaced.`);
  }
  const applying = choosePolicy({ root, dialect });
  if (!exists && !wanted.force && wanted.name === undefined && applying && !applying.named) {
    throw new InputError(
      `${policyLabel(root, applying.path)} already applies here; edit it, or pass --force to give this folder a ${dialect} of its own.`,
    );
  }
  if (exists && !wanted.force) throw new InputError(`${label}: the file exists; pass --force to replace it.`);
  writeWhole(root, path, text);
  return { path, text, dialect, exists };
}

/** The results say what to judge. Without any, the project's files do. */
async function draft(root: string, benchmark: Benchmark | undefined, wanted: Dialect | undefined) {
  const { dialect, sections } = benchmark
    ? { dialect: wanted ?? benchmark.dialect, sections: undefined }
    : await (await import('./survey')).fittingRules(root, wanted);
  return { dialect, text: starterText(dialect, benchmark?.judgement.comparison, sections) };
}

function newestOf({ benchmarks }: Project, wanted: { name?: string; dialect?: Dialect }): Benchmark | undefined {
  return benchmarks.find(
    ({ name, dialect, failure }) =>
      !failure && (wanted.name ?? name) === name && (wanted.dialect ?? dialect) === dialect,
  );
}
