import { Profile as Message, Sample } from 'pprof-format';
import { ProfileBuilder, ROOT } from '../call-tree';
import type { Cost, Profile } from '../model';
import { DamagedProfileError } from '../model';

/** Sample types by preference. A heap profile's `inuse` types leave out what was freed, so they come last. */
const SAMPLE_TYPES: Record<Cost, readonly string[]> = {
  time: ['cpu', 'wall', 'delay'],
  bytes: ['alloc_space', 'space', 'inuse_space'],
  allocations: ['alloc_objects', 'objects', 'inuse_objects'],
};

/** The frames of a location. Most have one, and a bare number is far quicker to fetch than an array. */
type Labels = number | readonly number[] | undefined;

/** Every writer starts with a field of the message that holds a length, or with one of its numbers. */
export function isPprof(bytes: Uint8Array): boolean {
  const startsWell = [0x0a, 0x12, 0x1a, 0x22, 0x2a, 0x32, 0x48, 0x50, 0x5a, 0x60].includes(bytes[0] ?? 0);
  return startsWell && bytes.subarray(0, 64).includes(0x08);
}

export function readPprof(bytes: Uint8Array, cost: Cost | undefined): Profile {
  const { message, samples } = decode(bytes);
  const text = (index: number | bigint | undefined) => message.stringTable.strings[Number(index)] ?? '';
  const types = message.sampleType.map(({ type }) => text(type));
  const preferred = [...(cost ? SAMPLE_TYPES[cost] : []), ...Object.values(SAMPLE_TYPES).flat()];
  const chosen = preferred.find((type) => types.includes(type));
  const column = chosen ? types.indexOf(chosen) : types.length - 1;

  const builder = new ProfileBuilder();
  const functions = new Map(message.function.map((entry) => [entry.id, entry]));
  const locations: Labels[] = [];
  for (const { id, line: lines, address } of message.location) {
    // A location lists its inlined functions innermost first.
    const frames = lines.toReversed().map(({ functionId, line }) => {
      const { name, filename } = functions.get(functionId) ?? {};
      return { name: text(name), file: text(filename) || undefined, line: Number(line) || undefined };
    });
    const known = frames.length > 0 ? frames : [{ name: `0x${address.toString(16)}` }];
    const labels = known.map((frame) => builder.label(frame));
    locations[Number(id)] = labels.length === 1 ? labels[0] : labels;
  }
  const sums = types.map(() => 0);
  for (const { start, end } of samples) {
    const { locationId, value } = orDamaged(() => Sample.decode(bytes, start, end));
    builder.add(nodeOf(locationId, locations, builder), Number(value[column]));
    for (let index = 0; index < sums.length; index++) sums[index] = (sums[index] ?? 0) + Number(value[index] ?? 0);
  }

  // The period is in the unit of one column, such as bytes, so that column tells how many samples were taken.
  const paced = sums[message.sampleType.findIndex(({ unit }) => text(unit) === text(message.periodType?.unit))];
  const taken = paced && message.period > 0 ? paced / Number(message.period) : samples.length;
  const stated = text(message.sampleType[column]?.unit);
  const counted = types[column]?.endsWith('objects') ? 'allocations' : types[column];
  const unit = (stated === 'count' ? counted : stated) || 'samples';
  return builder.build({ format: 'pprof', unit, period: (sums[column] ?? 0) / taken || 1 });
}

/** A stack lists its locations innermost first. */
function nodeOf(stack: Sample['locationId'], locations: readonly Labels[], builder: ProfileBuilder): number {
  let node = ROOT;
  for (let depth = stack.length - 1; depth >= 0; depth--) {
    const labels = locations[Number(stack[depth])];
    if (labels === undefined) throw new DamagedProfileError(DAMAGED);
    node = typeof labels === 'number' ? builder.child(node, labels) : builder.below(node, labels);
  }
  return node;
}

const DAMAGED = 'it is a pprof file that is cut off or damaged';
const SAMPLE_FIELD = 2;

/** Gives only the place of each sample. Holding all of them decoded keeps the garbage collector busier than the reader. */
function decode(bytes: Uint8Array) {
  const samples: { start?: number; end?: number }[] = [];
  class WithoutSamples extends Message {
    static override decodeValue: typeof Message.decodeValue = (data, field, buffer, start, end, wireType) => {
      if (field === SAMPLE_FIELD) samples.push({ start, end });
      else Message.decodeValue(data, field, buffer, start, end, wireType);
    };
  }
  const message = orDamaged(() => WithoutSamples.decode(bytes));
  const names = [...message.sampleType.map(({ type }) => type), ...message.function.map(({ filename }) => filename)];
  if (message.sampleType.length === 0 || names.some((index) => index >= message.stringTable.strings.length)) {
    throw new DamagedProfileError(DAMAGED);
  }
  return { message, samples };
}

/** The library's message is about bytes, and says no more than ours. */
function orDamaged<T>(decode: () => T): T {
  try {
    return decode();
  } catch {
    throw new DamagedProfileError(DAMAGED);
  }
}
