// From a project that has benchmarks to one that `run` can judge. Nothing that is there is changed.
import { appendFileSync, mkdirSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { starterText } from '../authoring/starter';
import { InputError, messageOf } from '../common/input-error';
import { alternatives, shown } from '../common/wording';
import type { BenchmarkEntry } from '../policy/benchmarks';
import { dialectOf } from '../policy/catalogue';
import { linesAtEnd } from '../policy/edits/layout';
import { writePairs } from '../policy/toml/write';
import type { SetupResult } from '../protocol/setup';
import { TOOLS } from '../tools/registry';
import type { Tool } from '../tools/tool';
import { BENCHMARKS_FILE, readBenchmarksFile } from '../workspace/benchmarks-file';
import { isPresent } from '../workspace/disk';
import { headCommit } from '../workspace/git';
import { choosePolicy, policyPath, readPolicyFile } from '../workspace/policy-file';
import { readProjectTree } from '../workspace/project-tree';
import { ignoredPaths } from '../workspace/run/commits';
import { type Plan, planWorkflows } from './setup-ci';
import { type FoundSuite, survey } from './survey';

export interface SetupRequest {
  readonly tool?: string;
  readonly ci?: 'github';
  /** A git URL, or the URL or path of a tarball. */
  readonly installFrom?: string;
}

/** A suite, and the table that measures it. */
interface Placed {
  readonly suite: FoundSuite;
  readonly name?: string;
  readonly isNew: boolean;
}

/** A large suite would otherwise take hours to reach its last round. */
const TIME_LIMIT = '10m';

export async function setUp(root: string, request: SetupRequest): Promise<SetupResult> {
  if (request.installFrom !== undefined && !request.ci) throw new InputError('--install-from goes with --ci.');
  const { benchmarks, failure } = await readBenchmarksFile(root);
  if (failure) throw new InputError(failure);
  const asked = request.tool === undefined ? undefined : toolNamed(request.tool);
  const { suites, examples } = await survey(readProjectTree(root, await ignoredPaths(root)), asked);
  const placed = place(suites, benchmarks, asked);
  const runnable = [
    ...benchmarks.flatMap(({ name, command }) => (command ? name : [])),
    ...placed.flatMap(({ name, isNew }) => (isNew && name) || []),
  ];
  if (asked ? !suites.some(({ tool }) => tool === asked) : runnable.length === 0) {
    const shownExamples = examples.map(({ tool, ...example }) => ({ tool: tool.name, title: tool.title, ...example }));
    return { found: [], benchmarks: [], written: [], kept: [], notes: [], examples: shownExamples };
  }

  const plan: Plan = { additions: new Map(), kept: new Set(), notes: [] };
  planTables(plan, root, placed);
  for (const name of runnable) planRules(plan, root, name, placed.find((each) => each.name === name)?.suite);
  const measured = placed.flatMap(({ name, suite }) => (name === undefined ? [] : suite));
  if (request.ci) await planWorkflows(plan, root, measured, request.installFrom);
  if (!(await headCommit(root))) plan.notes.push('`run` takes its baseline from git, so commit the project first.');

  const label = (path: string) => relative(root, path).replaceAll(sep, '/');
  for (const [path, content] of plan.additions) {
    try {
      mkdirSync(dirname(path), { recursive: true });
      appendFileSync(path, content);
    } catch (error) {
      throw new InputError(`${label(path)}: it cannot be written (${messageOf(error)}).`);
    }
  }
  return {
    found: placed.map(({ name, suite: { tool, sources } }) => ({
      tool: tool.name,
      title: tool.title,
      benchmark: name ?? null,
      sources,
    })),
    benchmarks: runnable,
    written: [...plan.additions.keys()].map(label),
    kept: [...plan.kept].map(label),
    notes: [...new Set(plan.notes)],
    examples: [],
  };
}

function toolNamed(name: string): Tool {
  const known = TOOLS.filter(({ loadSetup }) => loadSetup);
  const chosen = known.find((tool) => tool.name === name.toLowerCase());
  if (chosen) return chosen;
  throw new InputError(
    `\`setup\` knows no tool ${shown(name)}; choose ${alternatives(known.map((tool) => tool.name))}. For any other, write its \`command\` in ${BENCHMARKS_FILE}.`,
  );
}

/** Where the user has commands already, one of them may run a suite in its own way. So a table is then added only if asked. */
function place(suites: readonly FoundSuite[], tables: readonly BenchmarkEntry[], asked: Tool | undefined): Placed[] {
  const commands = tables.filter(({ command }) => command);
  const taken = new Set(tables.map(({ name }) => name));
  const exact = (suite: FoundSuite) => commands.find(({ command }) => isDeepStrictEqual(command, suite.table.command));
  const edited = commands.filter((table) => !suites.some((suite) => exact(suite) === table));
  return suites.map((suite) => {
    const start = (command: readonly string[] = []) => command.slice(0, 2).join(' ');
    const alike = edited.findIndex(({ command }) => start(command) === start(suite.table.command));
    const own = exact(suite) ?? (alike < 0 ? undefined : edited.splice(alike, 1)[0]);
    if (own || (asked ? suite.tool !== asked : commands.length > 0)) return { suite, name: own?.name, isNew: false };
    const inFolder = `${suite.tool.name}-${suite.folder.replace(/[^\w-]+/g, '-').slice(-40)}`;
    const names = [...(commands.length > 0 ? [] : ['default']), suite.folder === '.' ? suite.tool.name : inFolder];
    const name = names.find((each) => !taken.has(each)) ?? `${suite.tool.name}-${taken.size + 1}`;
    taken.add(name);
    return { suite, name, isNew: true };
  });
}

function planTables({ additions, kept, notes }: Plan, root: string, placed: readonly Placed[]): void {
  const path = join(root, BENCHMARKS_FILE);
  const added = placed.filter(({ isNew }) => isNew);
  notes.push(...added.flatMap(({ suite }) => suite.notes ?? []));
  if (added.length === 0) return void kept.add(path);
  const lines = added.flatMap(({ name, suite }) => {
    const { harness, isExact, ...steps } = suite.table;
    const pairs = writePairs({ ...steps, harness: harness.length > 0 ? harness : undefined });
    return ['', `[${name}]`, ...pairs, ...(isExact ? [] : writePairs({ rounds: 'auto', time_limit: TIME_LIMIT }))];
  });
  const before = isPresent(path) ? readPolicyFile(path) : '';
  const introduction = before
    ? []
    : ['# How `hotpath-lens run` measures each benchmark. `{out}` is the folder for its results.'];
  additions.set(path, linesAtEnd(before, [...introduction, ...lines.slice(before ? 1 : 0)]).text);
}

/** A gate fails on a section that was not measured, so a benchmark with other sections gets a gate of its own. */
function planRules({ additions, kept }: Plan, root: string, benchmark: string, suite: FoundSuite | undefined): void {
  const dialects = suite ? [dialectOf(suite.tool.name)] : (['gate', 'policy'] as const);
  const [applying] = dialects.flatMap((dialect) => choosePolicy({ root, benchmark, dialect }) ?? []);
  if (applying) return void kept.add(applying.path);
  const [dialect = 'gate'] = dialects;
  const text = starterText(dialect, undefined, suite?.sections);
  const shared = policyPath(root, dialect);
  additions.set((additions.get(shared) ?? text) === text ? shared : policyPath(root, dialect, benchmark), text);
}
