import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { InputError } from '../../common/input-error';
import { type Notice, note } from '../../common/notice';
import { someOf } from '../../common/wording';
import { mergeProfiles } from '../../profile/call-tree';
import { type Cost, type Costs, isAllocation, type Profile, type Side } from '../../profile/model';
import { isLibraryFile } from '../../profile/names';
import { EmptyProfileError, NotAProfileError, PROFILE_LIMIT, type ReadOptions, readProfile } from '../../profile/read';
import { applySourceMaps, type SourceMapOf } from '../../profile/source-maps';
import { READ_LIMITS } from '../../results/input/limits';
import { suffixesOf } from '../../source/reported-path';
import { orNothing, readText, statsOf } from '../disk';

export interface Profiles extends Record<Side, Profile> {
  readonly notes: readonly Notice[];
  /** Where the baseline was checked out. */
  readonly roots: readonly string[];
  /** How often each side was run, if not equally often. */
  readonly runs?: Costs;
}

/** Two profiles that the user made. */
export async function readBothSides(
  root: string,
  paths: Record<Side, string>,
  cost: Cost | undefined,
): Promise<Profiles> {
  const [base, head] = [
    await readProfilesAt(resolve(paths.base), paths.base, { cost }),
    await readProfilesAt(resolve(paths.head), paths.head, { cost }),
  ];
  const notes = [...base.notes, ...head.notes];
  const maps = { base: sourceMapsFor(resolve(paths.base), root), head: sourceMapsFor(resolve(paths.head), root) };
  // Where both sides were built into one file, its map is head's, and would misplace every line of the baseline.
  const scripts = new Set(head.profile.frames.flatMap(({ file, startLine }) => (file && startLine ? file : [])));
  const overwritten = [...scripts].filter((script) => {
    const built = base.profile.frames.some(({ file }) => file === script) && maps.base(script)?.built;
    return built && (statsOf(built)?.mtimeMs ?? 0) > (statsOf(paths.base)?.mtimeMs ?? 0);
  });
  if (overwritten.length > 0) {
    notes.push(
      note(
        'source-map-overwritten',
        `${someOf(overwritten)} was built again after the baseline was profiled, so functions are matched by name. Keep the baseline's source map beside its profile.`,
      ),
    );
  }
  const usable =
    (side: Side): SourceMapOf =>
    (script) =>
      overwritten.includes(script) ? undefined : maps[side](script);
  return {
    base: applySourceMaps(base.profile, usable('base')),
    head: applySourceMaps(head.profile, usable('head')),
    notes,
    roots: [],
  };
}

/** A profile, or all those in a folder as one: a profiler writes a file for each process. */
export async function readProfilesAt(
  path: string,
  label: string,
  options: ReadOptions,
): Promise<{ profile: Profile; notes: Notice[] }> {
  const stats = statsOf(path);
  if (!stats) throw new InputError(`${label}: there is no such file.`);
  if (!stats.isDirectory()) return { profile: await readFile(path, label, options), notes: [] };

  const [profiles, faults]: [Profile[], InputError[]] = [[], []];
  for (const name of readdirSync(path, { recursive: true, encoding: 'utf8' }).sort()) {
    if (!statsOf(join(path, name))?.isFile()) continue;
    await readFile(join(path, name), `${label}/${name}`, options).then(
      (profile) => profiles.push(profile),
      (error: unknown) => {
        if (!(error instanceof InputError)) throw error;
        faults.push(error);
      },
    );
  }
  const spoilt = faults.filter((fault) => !(fault instanceof NotAProfileError));
  const unit = unitFor(profiles, options.cost);
  const [first, ...others] = profiles.filter((profile) => profile.unit === unit);
  if (!first) throw spoilt[0] ?? new NotAProfileError(`${label}: it holds no profile.`);
  const leftOut = spoilt.filter((fault) => !(fault instanceof EmptyProfileError));
  return {
    profile: mergeProfiles([first, ...others]),
    notes: leftOut.map(({ message }) => note('profile-left-out', `One profile is left out. ${message}`)),
  };
}

function unitFor(profiles: readonly Profile[], cost: Cost = 'time'): string | undefined {
  const fitting = profiles.find((profile) => isAllocation(profile) === (cost !== 'time'));
  return (fitting ?? profiles[0])?.unit;
}

async function readFile(path: string, label: string, options: ReadOptions): Promise<Profile> {
  if ((statsOf(path)?.size ?? 0) > READ_LIMITS.documentBytes) throw new InputError(`${label}: ${PROFILE_LIMIT}.`);
  const bytes = orNothing(() => readFileSync(path));
  if (!bytes) throw new InputError(`${label}: it cannot be read; check its permissions.`);
  return readProfile(bytes, label, options);
}

/** Finds a script's source map beside the profile, or through the script itself. `root` is where a web server's paths start. */
export function sourceMapsFor(profilePath: string, root: string): SourceMapOf {
  return (script) => {
    const built = isLibraryFile(script) ? undefined : scriptOnDisk(script, root);
    const beside = readText(join(dirname(profilePath), `${basename(script)}.map`));
    if (beside !== undefined) return { text: beside, from: built ?? script };
    if (!built) return undefined;
    const link = [...(readText(built) ?? '').matchAll(/^\/\/[#@] sourceMappingURL=(\S+)/gm)].at(-1)?.[1];
    const embedded = /^data:[^,]*;base64,(.*)/.exec(link ?? '')?.[1];
    if (embedded) return { text: Buffer.from(embedded, 'base64').toString(), from: built, built };
    const from = link ? resolve(dirname(built), link) : `${built}.map`;
    const text = readText(from);
    return text === undefined ? undefined : { text, from, built };
  };
}

function scriptOnDisk(script: string, root: string): string | undefined {
  const path = orNothing(() =>
    isAbsolute(script) ? script : script.startsWith('file:') ? fileURLToPath(script) : undefined,
  );
  const served = /^https?:\/\/[^/]*(\/[^?#]*)/.exec(script)?.[1];
  const places = served
    ? ['', 'dist', 'build', 'public'].flatMap((folder) => suffixesOf(served).map((end) => join(root, folder, end)))
    : [path];
  return places.find((place) => place && statsOf(place)?.isFile());
}
