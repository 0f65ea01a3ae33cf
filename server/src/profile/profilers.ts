import { delimiter } from 'node:path';
import { escapePattern } from '../common/escape-pattern';
import type { Cost } from './model';
import { shortName } from './names';
import { MEMRAY_PRELOAD, nodePreload, PY_SPY_LAUNCHER } from './preloads';

/** What is to be profiled, and what is known about it. */
export interface Subject {
  /** The benchmark's `command`. */
  readonly command: readonly string[];
  /** Its `build`, which tells the language of a program that is run by its own name. */
  readonly build?: readonly string[];
  readonly cost: Cost;
  readonly isInstalled: (program: string) => boolean;
  /** The variables that the command would run with. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** The names in the project's root, which tell its language when the command does not. */
  readonly rootFiles: readonly string[];
  /** The tool that wrote the results, and the entry that regressed, with head's time for one iteration. */
  readonly tool?: string;
  readonly entry?: { readonly key: string; readonly nanoseconds?: number };
}

/** How to run a benchmark so that it writes profiles into `{out}`. */
export interface Profiler {
  readonly command: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
  /** Written into `{out}` first, by name. */
  readonly helpers?: Readonly<Record<string, string>>;
  /** A program that must be installed, and how to get it. */
  readonly needs?: { readonly program: string; readonly remedy: string };
  /** Only the entry that regressed is run. */
  readonly isNarrowed?: boolean;
  /** Both sides make the same number of iterations. */
  readonly isFixedWork?: boolean;
}

/** Line tables for any cargo build, with no change to the manifest. They leave the code as fast as it was. */
export const BUILD_VARIABLES = Object.fromEntries(
  ['RELEASE', 'BENCH'].flatMap((name) => [
    [`CARGO_PROFILE_${name}_DEBUG`, 'line-tables-only'],
    [`CARGO_PROFILE_${name}_STRIP`, 'none'],
  ]),
);

const LANGUAGES = [
  { programs: /^cargo$/, rootFile: /^Cargo\.toml$/, profiler: rust },
  { programs: /^go$/, rootFile: /^go\.mod$/, profiler: go },
  { programs: /^(?:python[\d.]*|pytest|uv|poetry)$/, rootFile: /^pyproject\.toml$|\.py$/, profiler: python },
  { programs: /^(?:node|npm|npx|pnpm|yarn|tsx|vitest)$/, rootFile: /^package\.json$/, profiler: node },
  { rootFile: /^(?:Makefile|CMakeLists\.txt|meson\.build)$|\.(?:c|cc|cpp)$/, profiler: native },
];

const COMPILER = /^(?:cargo|rustc|g?cc|[gc]\+\+|clang(?:\+\+)?|cmake|meson|ninja)$/;

/** The usual profiler of the benchmark's language, if we know one. */
export function defaultProfiler(given: Subject): Profiler | undefined {
  const subject = { ...given, command: withoutHyperfine(given) };
  const [named] = programsIn(subject.command).flatMap((program) =>
    LANGUAGES.filter((language) => language.programs?.test(program)),
  );
  const language = named ?? LANGUAGES.find(({ rootFile }) => subject.rootFiles.some((name) => rootFile.test(name)));
  const profiler = !named && isNative(subject, language?.profiler) ? native(subject) : language?.profiler(subject);
  // What hyperfine times cannot run for a fixed time. If its profiles have equal totals, it was slowed by waiting.
  return profiler && subject.command !== given.command ? { ...profiler, isFixedWork: true } : profiler;
}

function programsIn(command: readonly string[]): string[] {
  return command.flatMap((word) => word.split(/[\s;&|]+/)).map((word) => word.replace(/^.*[\\/]|\.exe$/g, ''));
}

/** Whether the command is a compiled program. A script that plots its results must not make a C project a Python one. */
function isNative({ command, build = [], rootFiles }: Subject, byRootFiles: unknown): boolean {
  const builders = programsIn(build);
  const isMade = builders.includes('make') && !rootFiles.includes('go.mod');
  const isOwnProgram = /\/[\w-]+$/.test(command[0] ?? '');
  return byRootFiles === rust || (isOwnProgram && (isMade || builders.some((program) => COMPILER.test(program))));
}

/** The options of hyperfine that take no value, and those that take more than one. */
const HYPERFINE_SWITCH = /^(?:-[NihV]+|--(?:ignore-failure|show-output|help|version)|--[\w-]+=.*|-\w.+)$/s;
const HYPERFINE_VALUES: Readonly<Record<string, number>> = {
  '-L': 2,
  '--parameter-list': 2,
  '-P': 3,
  '--parameter-scan': 3,
};

/** hyperfine makes more runs of a faster command, so its command is run once by itself. */
function withoutHyperfine({ command, entry }: Subject): readonly string[] {
  if (command[0] !== 'hyperfine') return command;
  const [timed, names]: [string[], string[]] = [[], []];
  const parameters = new Map<string, string | undefined>();
  for (let at = 1; at < command.length; at++) {
    const [word = '', value = '', list = '', most] = command.slice(at);
    const name = /^--command-name=(.*)/.exec(word)?.[1] ?? (/^(?:-n|--command-name)$/.test(word) ? value : undefined);
    if (name !== undefined) names.push(name);
    if (word in HYPERFINE_VALUES) parameters.set(value, HYPERFINE_VALUES[word] === 2 ? list.split(',').at(-1) : most);
    if (!word.startsWith('-')) timed.push(word);
    else if (word !== '--' && !HYPERFINE_SWITCH.test(word)) at += HYPERFINE_VALUES[word] ?? 1;
  }
  // An entry's key is its name, or else its command with the parameters filled in.
  const key = entry?.key ?? '';
  const fitsKey = (text: string) =>
    new RegExp(
      `^${text
        .split(/\{\w+\}/)
        .map(escapePattern)
        .join('.*')}$`,
    ).test(key);
  const template = timed[names.findIndex(fitsKey)] ?? timed.at(-1);
  const chosen = timed.slice(names.length).some(fitsKey)
    ? key
    : template?.replace(/\{(\w+)\}/g, (whole, name: string) => parameters.get(name) ?? whole);
  if (chosen === undefined) return command;
  return /^[\w./-]+(?: [\w./=:,-]+)*$/.test(chosen) ? chosen.split(' ') : ['sh', '-c', chosen];
}

const VALGRIND = { program: 'valgrind', remedy: 'install Valgrind, which runs on Linux' };

/** Valgrind counts exactly, so a busy machine does not matter, and needs no privileges. */
function valgrind(cost: Cost): { runner: string[]; env: Record<string, string> } {
  // Valgrind reads the folder from a variable, since cargo would split a path with spaces.
  const out = '%q{HOTPATH_LENS_PROFILES}';
  // A forked child starts with its parent's counts, which a dump sets back to zero.
  const callgrind = [
    '--tool=callgrind',
    '--dump-instr=yes',
    '--dump-before=fork',
    `--callgrind-out-file=${out}/callgrind.%p`,
  ];
  const dhat = [
    '--tool=dhat',
    '--num-callers=200',
    '--read-inline-info=yes',
    '--fullpath-after=',
    `--dhat-out-file=${out}/dhat.%p.json`,
  ];
  return {
    runner: ['valgrind', '--quiet', ...(cost === 'time' ? callgrind : dhat)],
    env: { HOTPATH_LENS_PROFILES: '{out}' },
  };
}

function native({ command, cost }: Subject): Profiler {
  const { runner, env } = valgrind(cost);
  return { command: [...runner, '--trace-children=yes', ...command], env, needs: VALGRIND };
}

function rust({ command, cost, tool, entry }: Subject): Profiler {
  const { runner, env } = valgrind(cost);
  const runners = ['X86_64', 'AARCH64'].flatMap((cpu) =>
    ['GNU', 'MUSL'].map((libc) => [`CARGO_TARGET_${cpu}_UNKNOWN_LINUX_${libc}_RUNNER`, runner.join(' ')]),
  );
  // hotpath's own measuring would be in the profile, on the lines of its attributes.
  const bare = command.map((word, index) =>
    /^(?:--features|-F)$/.test(command[index - 1] ?? '') || word.startsWith('--features=')
      ? word.replace(/(?<=^|[=, ])hotpath[\w/-]*(?:[, ]+|$)/g, '')
      : word,
  );
  const isCriterion = tool === 'criterion' && command[0] === 'cargo';
  const filter = isCriterion && entry ? [`^${escapePattern(entry.key)}$`] : [];
  const untilArguments = bare.slice(0, [...bare, '--'].indexOf('--'));
  // Plain `cargo bench` also runs the library's own harness, which refuses Criterion's options.
  const targets = untilArguments.some((word) => /^--(?:bench|lib|bin|all-targets)/.test(word)) ? [] : ['--bench', '*'];
  return {
    command: isCriterion ? [...untilArguments, ...targets, '--', '--profile-time', '3', ...filter] : bare,
    env: { ...env, ...Object.fromEntries(runners) },
    needs: VALGRIND,
    isNarrowed: filter.length > 0,
  };
}

const GO_NANOSECONDS = 3e9;

/** `go test` refuses its own profile flags for several packages, so a script gives each test program its own. */
function go({ command, cost, env, entry }: Subject): Profiler | undefined {
  if (/\bgo run\b/.test(command.join(' '))) return undefined;
  const name = /(?<=^|\.)Benchmark[\w-]*(?:\/\S*)?$/.exec(entry?.key ?? '')?.[0];
  const iterations = name && entry?.nanoseconds && Math.ceil(GO_NANOSECONDS / entry.nanoseconds);
  const flags = [
    '-test.count=1',
    ...(cost === 'time' ? [] : ['-test.memprofilerate=16384']),
    ...(iterations ? [`-test.benchtime=${iterations}x`] : []),
  ];
  const script = `exec "$@" "-test.${cost === 'time' ? 'cpu' : 'mem'}profile=$HOTPATH_LENS_PROFILES/$$.pprof" ${flags.join(' ')}${name ? ' "-test.bench=$HOTPATH_LENS_ENTRY"' : ''}\n`;
  return {
    command,
    helpers: { 'profile.sh': script },
    env: {
      GOFLAGS: `${env.GOFLAGS ?? ''} '-exec=sh "{out}/profile.sh"'`.trim(),
      HOTPATH_LENS_PROFILES: '{out}',
      HOTPATH_LENS_ENTRY: (name ?? '')
        .split('/')
        .map((part) => `^${escapePattern(part)}$`)
        .join('/')
        // The end of a name may be the number of CPUs, which `-bench` does not match.
        .replace(/(-\d+)\$$/, '($1)?$$'),
    },
    isNarrowed: name !== undefined,
    isFixedWork: Boolean(iterations) || command.some((word) => /(?:-benchtime[= ]|^)\d+x\b/.test(word)),
  };
}

function python({ command, cost, env, tool, entry, isInstalled }: Subject): Profiler {
  const test = tool === 'pytest-benchmark' && entry ? shortName(entry.key) : '';
  const narrowing = test && { PYTEST_ADDOPTS: `${env.PYTEST_ADDOPTS ?? ''} -k ${test} --benchmark-max-time=3` };
  const isNarrowed = test !== '';
  if (cost !== 'time') {
    return {
      command,
      helpers: { 'sitecustomize.py': MEMRAY_PRELOAD },
      env: { ...narrowing, PYTHONPATH: ['{out}', env.PYTHONPATH].filter(Boolean).join(delimiter) },
      needs: { program: 'memray', remedy: "install it in the benchmark's environment with `pip install memray`" },
      isNarrowed,
      // More iterations do not raise the peak.
      isFixedWork: true,
    };
  }
  const options = ['--format=raw', '--rate=250', '--subprocesses', '--full-filenames', '--output={out}/profile.folded'];
  const interpreter = /^python[\d.]*$/.test(programsIn(command)[0] ?? '') ? command[0] : ['python3'].find(isInstalled);
  const launcher = interpreter ? [interpreter, '{out}/launch.py'] : [];
  return {
    command: [...launcher, 'py-spy', 'record', ...options, '--', ...command],
    helpers: { 'launch.py': PY_SPY_LAUNCHER },
    env: { ...narrowing },
    needs: { program: 'py-spy', remedy: 'install it with `pip install py-spy`' },
    isNarrowed,
  };
}

function node({ command, cost, env, entry }: Subject): Profiler {
  const isVitest = !command.includes('-c') && command.some((word) => /\bvitest(?:\.mjs)?$/.test(word));
  const name = isVitest ? entry?.key.split(/ > |::/).at(-1) : undefined;
  return {
    command: name ? [...command, `--testNamePattern=${escapePattern(name)}$`] : command,
    isNarrowed: name !== undefined,
    helpers: { 'profile.cjs': nodePreload(cost) },
    env: { NODE_OPTIONS: `${env.NODE_OPTIONS ?? ''} --require "{out}/profile.cjs"`.trim() },
  };
}
