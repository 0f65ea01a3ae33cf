import {
  AnyMap,
  decodedMappings,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  type TraceMap,
} from '@jridgewell/trace-mapping';
import type { Frame, Profile } from './model';

export type SourceMapOf = (script: string) => FoundMap | undefined;

interface FoundMap {
  readonly text: string;
  /** The path or URL that its sources are named from. */
  readonly from: string;
  /** The script on disk that led to it. */
  readonly built?: string;
}

/** Moves the frames of built JavaScript to the source that it was built from. */
export function applySourceMaps(profile: Profile, sourceMapOf: SourceMapOf): Profile {
  const scripts = new Set(
    profile.frames.flatMap(({ file, startColumn }) => (file && startColumn !== undefined ? file : [])),
  );
  const maps = new Map([...scripts].map((script) => [script, parseMap(sourceMapOf(script))]));
  const frames = profile.frames.map((frame) => {
    const map = maps.get(frame.file ?? '');
    return map ? originalFrame(frame, map) : frame;
  });
  return { ...profile, frames };
}

/** A broken map counts as none: the functions can still be found by name. */
function parseMap(found: FoundMap | undefined): TraceMap | undefined {
  try {
    return found && new AnyMap(found.text, found.from.replaceAll('\\', '/'));
  } catch {
    return undefined;
  }
}

function originalFrame(frame: Frame, map: TraceMap): Frame {
  const position = { line: frame.startLine ?? 1, column: frame.startColumn ?? 0 };
  const before = originalPositionFor(map, position);
  const start = before.source === null ? originalPositionFor(map, { ...position, bias: LEAST_UPPER_BOUND }) : before;
  if (start.source === null) return frame;
  const original = {
    name: (frame.name !== '(anonymous)' && start.name) || frame.name,
    file: start.source,
    startLine: start.line,
  };
  // A tick has no column, so it tells nothing on a minified line, which holds many lines of source.
  const segments = (decodedMappings(map)[(frame.line ?? 0) - 1] ?? []).filter((segment) => segment.length > 1);
  const [first] = segments;
  if (!first || new Set(segments.map(([, source, line]) => `${source} ${line}`)).size > 4) return original;
  const file = map.resolvedSources[first[1] ?? 0];
  const line = (first[2] ?? 0) + 1;
  return file === original.file ? { ...original, line } : { name: original.name, file, line };
}
