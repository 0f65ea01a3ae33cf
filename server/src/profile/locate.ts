import { posix } from 'node:path';
import { groupBy } from '../common/group-by';
import { tidyPath } from '../source/reported-path';
import type { Frame, Profile, Side } from './model';
import { isLibraryFile, isNameless, shortName, symbolParts } from './names';
import { type Routine, wordsOf } from './outline';
import { isSourceFile, type ProfiledProject, type ProjectFile } from './project';

/** Where a frame is. The function is head's, and the line, if the profile has one, is in the frame's own side. */
export interface FramePlace {
  readonly file: ProjectFile;
  readonly routine: Routine;
  readonly line?: number;
}

const STANDARD_LIBRARY = /^(?:std|core|alloc|hashbrown|runtime|testing|java|jdk|sun|System|Microsoft|v8|node|__\w+)$/;
const [POSSIBLE, LIKELY, CERTAIN] = [1, 2, 3];
/** A search by name reads the changed files, and so many of the others. */
const MOST_SEARCHED = 2000;

/** For each frame of a profile, its place in the project, or nothing if it is not the project's. */
export function locateFrames({ frames }: Profile, side: Side, project: ProfiledProject): (FramePlace | undefined)[] {
  const files = filesOf(frames, side, project);
  const started = new Map<Routine, ProjectFile>();
  const search = searchByName(side, project);
  const places = frames.map((frame): FramePlace | undefined => {
    const file = files.get(frame);
    if (!file) return !frame.file || isBuilt(frame, files) ? search(frame) : undefined;
    if (frame.line && !frame.startLine) return { file, routine: file.routineAt(side, frame.line), line: frame.line };
    const outline = file.outlines[side];
    const name = shortName(frame.name);
    const named = outline.routines.filter((routine) => routine.name === name);
    const around = frame.startLine ? outline.routineAt(frame.startLine) : outline.top;
    // V8 puts the body of a module at its very first character, whatever stands there.
    const isModule = frame.startLine === 1 && frame.startColumn === 0 && around.name !== name;
    const routine = isModule ? outline.top : named.includes(around) ? around : (named[0] ?? around);
    started.set(routine, file);
    return { file, routine };
  });
  return frames.map((frame, index) => {
    const place = places[index];
    if (!place || place.line) return place;
    // A function that is not where the profile says was compiled from this file, and its lines are the output's.
    const { start, end } = place.routine;
    const isAsWritten = files.has(frame) && (frame.startLine ?? 0) >= start && (frame.startLine ?? 0) <= end;
    const ticked = frame.line && isAsWritten && tickedPlace(place, frame.line, side, started);
    return ticked || { ...place, routine: place.file.inHead(side, place.routine) };
  });
}

/** V8 may give a function the lines of one that it inlined, without saying which file they are in. */
function tickedPlace(caller: FramePlace, line: number, side: Side, started: ReadonlyMap<Routine, ProjectFile>) {
  const holds = ({ file, routine }: FramePlace) => {
    const spans = routine.name
      ? line >= routine.start && line <= routine.end
      : file.outlines[side].routineAt(line) === routine;
    return spans && file.code[side][line - 1];
  };
  const others = () =>
    [...started].map(([routine, file]) => ({ file, routine })).filter((other) => other.routine.name && holds(other));
  const holders = holds(caller) ? [caller] : others();
  const called = caller.file.words(side, caller.file.inHead(side, caller.routine));
  const { file } = (holders.length > 1 ? holders.find(({ routine }) => called.has(routine.name)) : holders[0]) ?? {};
  return file && { file, routine: file.routineAt(side, line), line };
}

/** A script that is not among the project's files, when none is: a bundle without its source map. */
function isBuilt({ file = '', startColumn }: Frame, files: ReadonlyMap<Frame, ProjectFile>): boolean {
  return startColumn !== undefined && files.size === 0 && !isLibraryFile(file);
}

/**
 * Profiles name files from another checkout, a module's name or an import root, or give the last part alone. A path
 * counts as the project's when its end agrees, and either its beginning is a known root or its functions agree too.
 */
function filesOf(frames: readonly Frame[], side: Side, project: ProfiledProject): Map<Frame, ProjectFile> {
  const byName = groupBy(project.paths(side), (path) => posix.basename(path));
  const roots = (project.sources.roots ?? []).map((root) => `${tidyPath(root)}/`);
  // A bare name such as `mod.rs` may stand for several files, so each of its frames is judged alone.
  const groups = groupBy(frames, (frame) => (/[\\/]/.test(frame.file ?? '/') ? frame.file : frame));
  const matches = [...groups.values()].flatMap((its) => {
    const path = pathIn(its[0].file ?? '');
    const inRoot = roots.find((root) => path.startsWith(root));
    return (byName.get(posix.basename(path)) ?? []).flatMap((candidate) => {
      const shared = sharedEnd(path, candidate);
      const isCertain = path === (inRoot ?? '') + candidate;
      // The project's own package may be installed among the libraries.
      const isPlausible = isLibraryFile(path) ? /-packages\//.test(path) && shared.includes('/') : !inRoot;
      const file = (isCertain || isPlausible) && !isLibraryFile(candidate) && project.file(side, candidate);
      const agreement = isCertain ? CERTAIN : file ? Math.max(...agreementsOf(its, file, side)) : 0;
      if (!file || agreement === 0) return [];
      const folders = `${path.slice(0, -shared.length)}\0${candidate.slice(0, -shared.length)}`;
      return [{ frames: its, file, folders, agreement, isBare: path === shared, depth: shared.split('/').length }];
    });
  });
  // A file that merely could be the project's must lie where those lie that plainly are.
  const proven = new Set(matches.flatMap(({ agreement, folders }) => (agreement > POSSIBLE ? folders : [])));
  return new Map(
    matches
      .filter(({ folders, isBare }) => isBare || proven.size === 0 || proven.has(folders))
      .sort((a, b) => a.agreement - b.agreement || a.depth - b.depth)
      .flatMap(({ frames, file }) => frames.map((frame) => [frame, file] as const)),
  );
}

function pathIn(written: string): string {
  const url = /^[a-z][\w+-]+:\/\/[^/]*(\/[^?#]*)/i.exec(written)?.[1];
  const decoded = url?.replace(/(?:%[0-9a-f]{2})+/gi, (bytes) =>
    Buffer.from(bytes.replaceAll('%', ''), 'hex').toString(),
  );
  return tidyPath(decoded?.replace(/^\/(?=[a-z]:)/i, '') ?? written);
}

function sharedEnd(first: string, second: string): string {
  const [ours, theirs] = [first.split('/'), second.split('/')];
  let count = 1;
  while (count < ours.length && ours.at(-count - 1) === theirs.at(-count - 1)) count++;
  return ours.slice(-count).join('/');
}

/** How well the frames fit a file, by their lines and the names of their functions. */
function agreementsOf(frames: readonly Frame[], file: ProjectFile, side: Side): Set<number> {
  const agreements = frames.map((frame) => {
    const line = frame.startLine ?? frame.line;
    const parts = isNameless(frame) ? [] : symbolParts(frame.name);
    const name = parts.at(-1);
    if ((line ?? 0) > file.code[side].length || (parts.length > 1 && STANDARD_LIBRARY.test(parts[0] ?? ''))) return 0;
    if (line && file.outlines[side].routineAt(line).name === name) return LIKELY;
    // In Callgrind an inlined line keeps the name of the function that it was inlined into.
    const mayBeInlined = line && frame.file?.includes('/');
    return !name || file.words(side).has(name) || mayBeInlined ? POSSIBLE : 0;
  });
  return new Set(agreements);
}

/** Finds a function that a profile only names. A name that several of the project's functions fit equally is left. */
function searchByName(side: Side, project: ProfiledProject): (frame: Frame) => FramePlace | undefined {
  let index: Map<string, FramePlace[]> | undefined;
  const everyRoutine = () =>
    project
      .paths(side)
      .filter(isSourceFile)
      .slice(0, project.sources.changes.length + MOST_SEARCHED)
      .flatMap((path) => project.file(side, path) ?? [])
      .flatMap((file) => file.outlines[side].routines.map((routine) => ({ file, routine })));
  return (frame) => {
    const parts = isNameless(frame) || /^\(|^process \d|^thread /.test(frame.name) ? [] : symbolParts(frame.name);
    const name = parts.pop();
    if (!name || STANDARD_LIBRARY.test(parts[0] ?? '')) return undefined;
    index ??= groupBy(everyRoutine(), ({ routine }) => routine.name);
    const scored = (index.get(name) ?? []).map((place) => {
      const [inPath, inCode] = [wordsOf(place.file.path), place.file.words(side)];
      const score = parts.reduce((sum, part) => sum + (inPath.includes(part) ? 2 : inCode.has(part) ? 1 : 0), 0);
      return { place, score: score + (place.file.edits.length > 0 ? 0.5 : 0) };
    });
    const [best, next] = scored.sort((a, b) => b.score - a.score);
    // The first part names the crate or the program, which need not appear in its own source.
    return best && best.score !== next?.score && (parts.length < 2 || best.score >= 1) ? best.place : undefined;
  };
}
