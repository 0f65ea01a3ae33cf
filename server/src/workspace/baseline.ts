import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError, messageOf } from '../common/input-error';
import { someOf } from '../common/wording';
import { parseJson } from '../results/input/parse-json';
import type { Run } from '../results/model';
import { type BaselineFacts, factsOf } from '../results/stored/baseline';
import { baselineFolder } from './candidates';
import { namesIn } from './disk';
import { labelOf } from './paths';
import { readResultPath } from './read-path';

export const BASELINE_FILE = 'baseline.json';

export interface Baseline {
  readonly run: Run;
  readonly facts: BaselineFacts;
}

/** Replaces the benchmark's baseline, and gives its path from the root. */
export function writeBaseline(root: string, benchmark: string, text: string): string {
  const folder = baselineFolder(root, benchmark);
  const others = namesIn(folder).filter((name) => name !== BASELINE_FILE && !/^\.|\.md$/i.test(name));
  if (others.length > 0) {
    throw new InputError(
      `${labelOf(root, folder)}: it holds ${someOf(others)}, which would be read with the baseline, so move them away first.`,
    );
  }
  const [path, draft] = [join(folder, BASELINE_FILE), join(folder, `.${BASELINE_FILE}`)];
  try {
    mkdirSync(folder, { recursive: true });
    writeFileSync(draft, text);
    renameSync(draft, path);
  } catch (error) {
    throw new InputError(`${labelOf(root, path)}: it cannot be written (${messageOf(error)}).`);
  }
  return labelOf(root, path);
}

/** The benchmark that was asked for, else the only one that has a baseline, else `default`. */
export function benchmarkWithBaseline(root: string, asked: string | undefined): string {
  const saved = namesIn(join(root, 'hotpath', 'baselines')).filter((name) => !/^\.|\.md$/i.test(name));
  const benchmark = asked ?? (saved.length === 1 ? saved[0] : undefined) ?? 'default';
  if (existsSync(baselineFolder(root, benchmark))) return benchmark;
  const others = saved.length > 0 ? `, or choose ${someOf(saved)} with --benchmark` : '';
  throw new InputError(
    `hotpath/baselines/${benchmark}: there is no such baseline; make one with \`hotpath-lens baseline save\`${others}.`,
  );
}

export async function readBaseline(root: string, benchmark: string): Promise<Baseline> {
  const folder = baselineFolder(root, benchmark);
  const label = labelOf(root, folder);
  const run = await readResultPath(folder, { label });
  if (run.kind !== 'run') throw new InputError(`${label}: this is a whole comparison, so it cannot be a baseline.`);
  const path = join(folder, BASELINE_FILE);
  const stated = existsSync(path) ? factsOf(await parseJson(legacyHookDecode(readFileSync(path)))) : {};
  return { run, facts: { ...stated, commit: stated.commit ?? run.commit } };
}
