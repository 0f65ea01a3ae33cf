import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../common/input-error';
import type { Run } from '../../results/model';
import { UnrelatedFileError } from '../../results/reading';
import { readResultPath } from '../read-path';
import { environmentWith, reportingTo } from './environment';
import { type Launch, nameOf, runProgram } from './program';
import type { Recipe } from './recipe';
import type { Relocation } from './relocate';
import { withService } from './service';

/** One tree to measure. */
export interface Side {
  /** Starts a sentence, such as "The baseline". */
  readonly name: string;
  readonly root: string;
  /** The same place in this tree as an absolute path in the candidate's. */
  readonly place: (path: string) => string;
  /** Absent for the candidate. */
  readonly relocation?: Relocation;
  /** Wins over the user's variables. */
  readonly env: NodeJS.ProcessEnv;
}

export interface Watch {
  readonly signal: AbortSignal;
  readonly onStep: (sentence: string) => void;
  readonly onWarning: (sentence: string) => void;
}

export function candidateSide(root: string): Side {
  return { name: 'The candidate', root, place: (path) => path, env: {} };
}

export async function prepareSide(recipe: Recipe, side: Side, out: string, signal: AbortSignal): Promise<void> {
  mkdirSync(out, { recursive: true });
  if (recipe.prepare) await runProgram(launchOf(recipe, side, out, 'prepare step', recipe.prepare), signal);
}

/** Measures once into the folder `out`, and reads what was written. */
export async function measureSide(recipe: Recipe, side: Side, out: string, watch: Watch): Promise<Run> {
  side.relocation?.lookAgain();
  const launch = launchOf(recipe, side, out, 'command', recipe.command);
  const measure = (signal: AbortSignal) => runProgram(launch, signal);
  const { service } = recipe;
  if (!service) await measure(watch.signal);
  else
    await withService(
      launchOf(recipe, side, out, 'service', service.command),
      service.readyPort,
      watch.signal,
      measure,
    );

  const read = () => readResultPath(out, { label: `${side.name}'s results`, signal: watch.signal });
  let result = await read().catch(passOverUnrelated);
  const report = (['command', 'service'] as const).map((step) => reportPath(out, step)).find(existsSync);
  if (report && result) watch.onWarning(`${side.name} also wrote a hotpath report, which is not judged.`);
  else if (report) {
    renameSync(report, join(out, 'hotpath.json'));
    result = await read().catch(passOverUnrelated);
  }
  if (result?.kind === 'run') return result;
  throw new InputError(
    `${nameOf(launch)} wrote no results; build with hotpath's \`hotpath\` feature, or have the tool write into \`{out}\`.`,
  );
}

type Step = 'prepare step' | 'service' | 'command';

function launchOf(recipe: Recipe, side: Side, out: string, step: Step, command: readonly string[]): Launch {
  const cwd = step === 'command' ? side.place(recipe.cwd) : side.root;
  const { relocation } = side;
  const withOut = (text: string) => text.replaceAll('{out}', () => out);
  const expanded = (text: string) => withOut(relocation?.inText(text) ?? text);
  const searchPaths = Object.entries(process.env).filter(([name]) => /PATH$/i.test(name) && !/^HOTPATH_/.test(name));
  const variables = [...searchPaths, ...Object.entries(recipe.env)].map(([name, value = '']) => [
    name,
    /^PATH$/i.test(name) ? withOut(relocation?.inProgramPath(value) ?? value) : expanded(value),
  ]);
  const env = environmentWith(
    { CRITERION_HOME: out, HOTPATH_BENCHMARK: recipe.benchmark, PWD: cwd },
    Object.fromEntries(variables),
    side.env,
    reportingTo(reportPath(out, step)),
  );
  return { role: `${side.name}'s ${step}`, command: command.map(expanded), cwd, env };
}

/** Each step has its own, beside `out`, so that a profiled program under hyperfine or k6 does not spoil their results. */
function reportPath(out: string, step: Step): string {
  return join(dirname(out), `.${basename(out)}-${step.replace(' ', '-')}.json`);
}

function passOverUnrelated(error: unknown): undefined {
  if (!(error instanceof UnrelatedFileError)) throw error;
}
