import { gunzipSync } from 'node:zlib';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { InputError } from '../common/input-error';
import { at, isObject, listOf, textOf } from '../results/input/json';
import { READ_LIMITS } from '../results/input/limits';
import { type InlinedAt, isCallgrind, readCallgrind } from './formats/callgrind';
import { readDhat } from './formats/dhat';
import { isPprof, readPprof } from './formats/pprof';
import { readSpeedscope } from './formats/speedscope';
import { isFolded, isPerfScript, readFolded, readPerfScript } from './formats/stacks';
import { readCpuProfile, readHeapProfile, readTrace } from './formats/v8';
import type { Cost, Profile } from './model';
import { DamagedProfileError } from './model';
import { isNameless } from './names';
import { applySourceMaps } from './source-maps';

export interface ReadOptions {
  readonly cost?: Cost;
  readonly inlinedAt?: InlinedAt;
}

/** The file is something else, which a folder of profiles may hold too. */
export class NotAProfileError extends InputError {}

/** The profiler saw nothing, as happens to the short processes around a benchmark. */
export class EmptyProfileError extends InputError {}

export const PROFILE_LIMIT = `it holds more than ${READ_LIMITS.documentBytes / 2 ** 20} MB, the limit for a profile; profile a shorter run, or take fewer samples a second`;

const FORMATS =
  'pprof, .cpuprofile, a Chrome DevTools trace, folded stacks, `perf script`, speedscope, Callgrind or DHAT';
const RUN_TO_END = 'let the program end by itself, since profilers write their file last, and profile it again';
const RUN_LONGER = 'profile a run that works for a second or more';
const KEEP_SYMBOLS =
  'build with debug information and do not strip the program (C: `-g`; Rust: `CARGO_PROFILE_RELEASE_DEBUG=line-tables-only`), and profile it again';

/** Reads a profile in any format, which it tells by the content. `label` is what messages call the file. */
export async function readProfile(bytes: Uint8Array, label: string, options: ReadOptions = {}): Promise<Profile> {
  let profile: Profile | string;
  try {
    profile = await readContent(unpacked(bytes), options);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const remedy = error instanceof DamagedProfileError ? `; ${RUN_TO_END}` : '';
    const Fault = error instanceof EmptyProfileError ? EmptyProfileError : InputError;
    throw new Fault(`${label}: ${error.message}${remedy}.`);
  }
  if (typeof profile === 'string') throw new NotAProfileError(`${label}: ${profile}.`);
  if (!(profile.total > 0)) throw new EmptyProfileError(`${label}: the profile holds no samples; ${RUN_LONGER}.`);
  if (profile.frames.every((frame) => isNameless(frame) && !frame.line)) {
    throw new InputError(`${label}: the profile has no symbols, so it names no function; ${KEEP_SYMBOLS}.`);
  }
  return profile;
}

function unpacked(bytes: Uint8Array): Uint8Array {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: READ_LIMITS.documentBytes });
  } catch (error) {
    throw error instanceof RangeError
      ? new InputError(PROFILE_LIMIT)
      : new DamagedProfileError('its gzip data is cut off or damaged');
  }
}

/** Gives the reason instead, if the content is no profile. */
async function readContent(bytes: Uint8Array, { cost, inlinedAt }: ReadOptions): Promise<Profile | string> {
  const start = legacyHookDecode(bytes.subarray(0, 65_536));
  if (isPprof(bytes)) return readPprof(bytes, cost);
  if (start.startsWith('PERFILE')) {
    throw new InputError(
      "it is perf's own binary file; give the output of `perf script -F +srcline --full-source-path` instead",
    );
  }
  const unknown = `it is not a profile; give ${FORMATS}`;
  if (start.includes('\0')) return unknown;
  const text = legacyHookDecode(bytes).replace(/\r(?!\n)/g, '\n');
  if (text.trim() === '') throw new EmptyProfileError(`it is empty; ${RUN_TO_END}`);
  if (/^\s*(?:\{\s*(?:"|\}|$)|\[\s*(?:[{\]]|$))/.test(start)) return readJson(text, cost) ?? unknown;
  if (isCallgrind(start)) return readCallgrind(text, cost, inlinedAt);
  if (isPerfScript(start)) return readPerfScript(text);
  return isFolded(start.replace(/^# .*\n/gm, '')) ? readFolded(text) : unknown;
}

function readJson(text: string, cost: Cost | undefined): Profile | undefined {
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch {
    throw new DamagedProfileError('its JSON is cut off or damaged');
  }
  const profile = readDocument(json, cost);
  const maps = listOf(at(json, 'metadata', 'sourceMaps'));
  if (!profile || maps.length === 0) return profile;
  return applySourceMaps(profile, (script) => {
    const map = at(
      maps.find((entry) => at(entry, 'url') === script),
      'sourceMap',
    );
    return map ? { text: textOf(map) ?? JSON.stringify(map), from: script } : undefined;
  });
}

function readDocument(json: unknown, cost: Cost | undefined): Profile | undefined {
  const events = Array.isArray(json) ? json : at(json, 'traceEvents');
  if (Array.isArray(events) && (events !== json || at(events, 0, 'ph'))) return readTrace(events);
  if (!isObject(json)) return undefined;
  if ('dhatFileVersion' in json) return readDhat(json, cost);
  if (Array.isArray(json.nodes)) return readCpuProfile(json);
  if (at(json, 'head', 'callFrame')) return readHeapProfile(json);
  return Array.isArray(json.profiles) && 'shared' in json ? readSpeedscope(json) : undefined;
}
