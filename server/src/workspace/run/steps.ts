import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import { type Notice, note, ofSeverity } from '../../common/notice';
import { resourcesOf } from '../../policy/catalogue';
import type { Run } from '../../results/model';
import { UnrelatedFileError } from '../../results/reading';
import { findTool, TOOLS } from '../../tools/registry';
import { HOOK_VARIABLES } from '../git';
import { readResultPath } from '../read-path';
import { holdsResults, keepingOutput } from './output';
import { failureOf, type Launch, nameOf, runProgram } from './program';
import type { Recipe } from './recipe';
import type { Relocation } from './relocate';
import { withService } from './service';

/** Where a side's programs run. */
export interface SideFolder {
  /** Starts a sentence, such as "The baseline". */
  readonly name: string;
  readonly root: string;
  /** Absent for the working tree. */
  readonly relocation?: Relocation;
  /** Wins over the user's variables. */
  readonly env: NodeJS.ProcessEnv;
}

/** One visit to a side: its recipe, its place, and the folder that `{out}` stands for. */
export interface Turn {
  readonly recipe: Recipe;
  readonly place: SideFolder;
  readonly out: string;
  readonly signal: AbortSignal;
}

type Step = 'prepare step' | 'build step' | 'service' | 'command';

/** Larger files are streams of samples, which name no command. */
const LARGEST_REWRITTEN = 64 * 2 ** 20;

export async function runStep(turn: Turn, step: Step, command: readonly string[]): Promise<void> {
  const launch = launchOf(turn, step, command);
  const { status, how } = await runProgram(launch, turn.signal);
  if (status !== 0) throw failureOf(launch, how);
}

/** Runs the recipe's command while its service is up, and gives its exit status if that is a success or is allowed. */
export async function runCommand(
  turn: Turn,
  allowed: readonly number[] = [],
  output?: Launch['output'],
): Promise<number> {
  const { service, command } = turn.recipe;
  turn.place.relocation?.forgetMissing();
  const launch = launchOf(turn, 'command', command);
  const run = async (signal: AbortSignal) => {
    const { status, how } = await runProgram({ ...launch, output }, signal);
    if (status === undefined || ![...successesOf(turn.recipe), ...allowed].includes(status))
      throw failureOf(launch, how);
    return status;
  };
  if (!service) return run(turn.signal);
  return withService(launchOf(turn, 'service', service.command), service.readyPort, turn.signal, run);
}

/** Runs the recipe's command, and reads what it wrote. */
export async function measureOnce(turn: Turn): Promise<{ run: Run; notices: Notice[] }> {
  const { place, out, recipe } = turn;
  const printed = join(dirname(out), `.${basename(out)}-output.txt`);
  const allowed = TOOLS.flatMap(({ recipe }) => recipe?.thresholdStatus ?? []);
  const status = await keepingOutput(recipe.command, printed, (output) => runCommand(turn, allowed, output));
  const launch = launchOf(turn, 'command', recipe.command);
  const notices: Notice[] = [];
  const report = (['command', 'service'] as const).map((step) => reportPath(out, step)).find(existsSync);

  const read = async () => {
    const written = await readResults(turn);
    if (written || report || !(await holdsResults(printed, `${place.name}'s output`))) return written;
    renameSync(printed, join(out, 'output.txt'));
    return readResults(turn);
  };
  // The exit status of a command that failed says more than the files that it left half written.
  const hasFailed = !successesOf(recipe).includes(status);
  let run = await read().catch((error: unknown) => {
    if (!hasFailed || !(error instanceof InputError)) throw error;
    return undefined;
  });
  rmSync(printed, { force: true });
  if (hasFailed) {
    const tool = run && findTool(run.tool);
    if (!tool || tool.recipe?.thresholdStatus !== status) throw failureOf(launch, `exited with status ${status}`);
    notices.push(
      note(
        'own-threshold',
        `${place.name} crossed a threshold in the ${tool.title} script or settings (exit status ${status}). Only the gate is judged.`,
      ),
    );
  }
  if (report && run)
    notices.push(note('second-report', `${place.name} also wrote a hotpath report, which is not judged.`));
  else if (report) {
    renameSync(report, join(out, 'hotpath.json'));
    run = await readResults(turn);
  }
  if (!run) throw new InputError(`${nameOf(launch)} wrote no results; ${adviceOnNoResults(recipe)}.`);
  if (run.tables.every(({ entries }) => entries.length === 0)) {
    const [problem] = ofSeverity(run.notices, 'problem');
    throw new InputError(
      `${nameOf(launch)} wrote results with no measurement in them. ${problem?.message ?? ''}`.trim(),
    );
  }
  return { run, notices };
}

function successesOf({ exitCodes }: Recipe): readonly number[] {
  return exitCodes?.length ? exitCodes : [0];
}

function adviceOnNoResults({ service }: Recipe): string {
  return service && process.platform === 'win32'
    ? 'Windows ends a service before it can write a hotpath report, so have the command write into `{out}`'
    : "build with hotpath's `hotpath` feature, or have the tool write into `{out}`";
}

/**
 * hyperfine names an entry by its command, and pytest by its parameters. Our temporary folders in such a name would
 * keep the sides from pairing, so the files get back the paths that the user wrote.
 */
export async function readResults({ recipe: { exitCodes }, place, out, signal }: Turn): Promise<Run | undefined> {
  const read = async () => {
    const result = await readResultPath(out, { label: `${place.name}'s results`, exitCodes, signal }).catch(
      (error: unknown) => {
        if (!(error instanceof UnrelatedFileError)) throw error;
      },
    );
    return result?.kind === 'run' ? result : undefined;
  };
  const run = await read();
  const keys = run?.tables.flatMap(({ entries }) => entries.map(({ key }) => key)) ?? [];
  const originals = [[out, '{out}'] as const, ...(place.relocation?.originals() ?? [])];
  if (!originals.some(([ours]) => keys.some((key) => key.includes(ours)))) return run;
  for (const name of readdirSync(out, { recursive: true, encoding: 'utf8' })) {
    if (/\.(?:json|jsonl|ndjson|txt)$/.test(name)) replaceIn(join(out, name), originals);
  }
  return read();
}

function replaceIn(file: string, replacements: readonly (readonly [string, string])[]): void {
  const stats = statSync(file);
  if (!stats.isFile() || stats.size > LARGEST_REWRITTEN) return;
  // Bytes are compared, so that the rest of the file stays as it is in any encoding.
  const asInJson = (path: string) => Buffer.from(JSON.stringify(path).slice(1, -1)).toString('latin1');
  let text = readFileSync(file, 'latin1');
  for (const [ours, original] of replacements) text = text.replaceAll(asInJson(ours), () => asInJson(original));
  writeFileSync(file, text, 'latin1');
}

function launchOf({ recipe, place, out }: Turn, step: Step, command: readonly string[]): Launch {
  mkdirSync(out, { recursive: true });
  const { relocation } = place;
  const cwd = step === 'command' ? (relocation?.inCheckout(recipe.cwd) ?? recipe.cwd) : place.root;
  const withOut = (text: string) => text.replaceAll('{out}', () => out);
  const expanded = (text: string) => withOut(relocation?.inText(text) ?? text);
  const searchPaths = Object.entries(process.env).filter(([name]) => /PATH$/i.test(name) && !/^HOTPATH_/.test(name));
  const variables = [...searchPaths, ...Object.entries(recipe.env)].map(([name, value = '']) => [
    name,
    /^PATH$/i.test(name) ? withOut(relocation?.inProgramPath(value) ?? value) : expanded(value),
  ]);
  const env = environmentWith(
    Object.fromEntries(TOOL_VARIABLES.map(([name, value]) => [name, withOut(value)])),
    { HOTPATH_BENCHMARK: recipe.benchmark, PWD: cwd },
    Object.fromEntries(variables),
    place.env,
    { ...NO_ROW_LIMITS, HOTPATH_OUTPUT_FORMAT: 'json', HOTPATH_OUTPUT_PATH: reportPath(out, step) },
  );
  return { role: `${place.name}'s ${step}`, command: command.map(expanded), cwd, env };
}

/** Each step has its own, beside `out`, so that a profiled program under hyperfine or k6 does not spoil their results. */
export function reportPath(out: string, step: Step): string {
  return join(dirname(out), `.${basename(out)}-${step.replace(' ', '-')}.json`);
}

/** Such as `CRITERION_HOME`, which sends a tool's results to `{out}`. */
const TOOL_VARIABLES = TOOLS.flatMap(({ recipe }) => Object.entries(recipe?.env ?? {}));

/** hotpath lets each of these override `HOTPATH_LIMIT`. */
const LIMITED = [...resourcesOf('policy').map(({ name }) => name.toUpperCase()), 'STREAMS', 'FUTURES'];
const NO_ROW_LIMITS = Object.fromEntries(
  ['HOTPATH_LIMIT', ...LIMITED.map((resource) => `HOTPATH_${resource}_LIMIT`)].map((name) => [name, '0']),
);

const WITHHELD = new Set([
  // Any value that hotpath does not know turns uploading on, so only absence is safe.
  'HOTPATH_UPLOAD',
  // The editor sets it to run us, and it would change what an Electron benchmark does.
  'ELECTRON_RUN_AS_NODE',
  ...HOOK_VARIABLES,
]);

/** Our own environment with others laid over it, less what no child may see. Windows ignores the case of names. */
function environmentWith(...layers: readonly NodeJS.ProcessEnv[]): NodeJS.ProcessEnv {
  const variables = new Map<string, [string, string | undefined]>();
  for (const [name, value] of [process.env, ...layers].flatMap((layer) => Object.entries(layer))) {
    const id = process.platform === 'win32' ? name.toUpperCase() : name;
    if (!WITHHELD.has(id)) variables.set(id, [name, value]);
  }
  return Object.fromEntries([...variables.values()].filter(([, value]) => value !== undefined));
}
