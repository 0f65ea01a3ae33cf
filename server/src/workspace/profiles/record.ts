import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { InputError } from '../../common/input-error';
import { ProfileBuilder } from '../../profile/call-tree';
import type { InlinedAt } from '../../profile/formats/callgrind';
import { type Cost, type Frame, isTime, type Profile, type Side, samplesIn } from '../../profile/model';
import { BUILD_VARIABLES, type Profiler } from '../../profile/profilers';
import { EmptyProfileError, NotAProfileError } from '../../profile/read';
import { applySourceMaps } from '../../profile/source-maps';
import { labelOf } from '../paths';
import type { Recipe } from '../run/recipe';
import { type Progress, type Side as RunSide, withSides } from '../run/side';
import { replaceFolder } from '../run/store';
import { type Profiles, readProfilesAt, sourceMapsFor } from './read';
import { profilesFolder } from './store';

/** With this many samples, a line that takes a tenth of the time stands out from noise when it triples. */
const WANTED_SAMPLES = 500;
const [MOST_RUNS, REPEATING_MS] = [10, 20_000];

/** Profiles a commit and the working tree, and keeps what the profiler wrote with the benchmark's results. */
export function recordProfiles(
  root: string,
  recipe: Recipe,
  { profiler, commit, cost }: { profiler: Profiler; commit: string; cost: Cost | undefined },
  progress: Progress,
): Promise<Profiles> {
  requireInstalled(profiler, recipe);
  const env = { ...BUILD_VARIABLES, ...recipe.env };
  // py-spy may fail to collect a child that has ended, after it has written the whole profile.
  const exitCodes = profiler.command.some((word) => /\bpy-spy\b/.test(word)) ? [0, 1] : recipe.exitCodes;
  return withSides(root, { ...recipe, env, exitCodes }, progress, async (sides) => {
    const folder = join(sides.scratch, 'profiles');
    const record = async (side: RunSide, name: Side, run: number) => {
      const out = join(folder, name, run > 1 ? String(run) : '');
      const helpers = Object.entries(profiler.helpers ?? {}).map(([file, text]) => ({ path: join(out, file), text }));
      mkdirSync(out, { recursive: true });
      for (const { path, text } of helpers) writeFileSync(path, text);
      await side.run(out, { command: profiler.command, env: { ...env, ...profiler.env } });
      for (const { path } of helpers) rmSync(path);
    };
    // The program and the source maps are read while the side's build still exists.
    const read = async (side: RunSide, name: Side) => {
      const [out, label] = [join(folder, name), labelOf(root, join(profilesFolder(root, recipe.benchmark), name))];
      const found = await readProfilesAt(out, label, { cost, inlinedAt }).catch((error: unknown) => {
        if (!(error instanceof NotAProfileError)) throw error;
        const remedy = recipe.profile
          ? 'have the `profile` command write one'
          : 'the usual profiler does not fit it, so set `profile` in hotpath/benchmarks.toml to a command that writes one';
        throw new InputError(
          `${name === 'base' ? "The baseline's" : "The working tree's"} command \`${profiler.command.join(' ')}\` wrote no profile; ${remedy} into \`{out}\`.`,
        );
      });
      return { ...found, profile: applySourceMaps(found.profile, sourceMapsFor(out, side.root)) };
    };

    progress.onStep(`Profiling the baseline, ${commit.slice(0, 7)} (1 of 2)`);
    const checkout = await sides.checkOut(commit);
    await record(checkout, 'base', 1);
    // After a thousandfold slowdown, the work that takes head seconds may be over before the baseline's first sample.
    const readBase = () =>
      read(checkout, 'base').catch((error: unknown) => {
        if (recipe.profile || !(error instanceof EmptyProfileError)) throw error;
        return undefined;
      });
    const first = await readBase();
    const wanted = recipe.profile || !first ? 1 : runsFor(first.profile);
    const runs = { base: 1, head: 1 };
    const started = Date.now();
    while (runs.base < wanted && Date.now() < started + REPEATING_MS) await record(checkout, 'base', ++runs.base);
    const patience = REPEATING_MS + 3 * (Date.now() - started);
    const base = runs.base > 1 ? await readBase() : first;

    progress.onStep('Profiling the working tree (2 of 2)');
    await record(sides.workingTree, 'head', 1);
    // A far slower head has enough samples long before it has made as many runs.
    for (const end = Date.now() + patience; runs.head < runs.base && Date.now() < end; )
      await record(sides.workingTree, 'head', ++runs.head);
    const head = await read(sides.workingTree, 'head');
    progress.signal.throwIfAborted();
    await replaceFolder(folder, profilesFolder(root, recipe.benchmark));
    const notes = [...(await sides.notices()), ...(base?.notes ?? []), ...head.notes];
    const { format, unit, period } = head.profile;
    return {
      base: base?.profile ?? new ProfileBuilder().build({ format, unit, period }),
      head: head.profile,
      notes,
      roots: [checkout.tree],
      runs: runs.head < runs.base ? runs : undefined,
    };
  });
}

/** How often a benchmark must run to give enough samples. Go's default of one second gives about 100. */
function runsFor(profile: Profile): number {
  return isTime(profile) ? Math.min(MOST_RUNS, Math.ceil(WANTED_SAMPLES / samplesIn(profile))) : 1;
}

/** Asked first, since cargo would otherwise find out only after a whole build. */
function requireInstalled({ needs }: Profiler, recipe: Recipe): void {
  if (!needs || isInstalled(needs.program, recipe) || recipe.prepare?.join(' ').includes(needs.program)) return;
  throw new InputError(
    `Profiling this benchmark needs \`${needs.program}\`, which is not on PATH; ${needs.remedy}, or set \`profile\` in hotpath/benchmarks.toml to another profiler.`,
  );
}

export function isInstalled(program: string, { env }: Recipe): boolean {
  const folders = (env.PATH ?? process.env.PATH ?? '').split(delimiter);
  return folders.some((folder) => ['', '.exe'].some((end) => existsSync(join(folder, program + end))));
}

/** addr2line comes with the linker. Without it, Callgrind's own lines serve. */
const inlinedAt: InlinedAt = async (program, addresses) => {
  if (/^\/(?:usr\/)?lib/.test(program) || !existsSync(program)) return [];
  const input = addresses.map((address) => `0x${address.toString(16)}\n`).join('');
  const args = ['--addresses', '--inlines', '--functions', '--demangle', `--exe=${program}`];
  const { stdout } = await execa('addr2line', args, { input, reject: false });
  return (stdout ?? '')
    .split(/^0x[0-9a-f]+\n/m)
    .slice(1)
    .map((text): Frame[] | undefined => {
      const frames = [...text.matchAll(/^(.+)\n(.+):(\d+|\?)/gm)].map(([, name = '', file, line]) => ({
        name,
        file,
        line: Number(line) || undefined,
      }));
      return frames.some(({ line }) => line) ? frames.reverse() : undefined;
    });
};
