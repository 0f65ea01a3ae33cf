import { Profile as Message } from 'pprof-format';
import { ProfileBuilder, ROOT } from '../call-tree';
import type { Cost, Profile } from '../model';
import { DamagedProfileError } from '../model';

/** Sample types by preference. A heap profile's `inuse` types leave out what was freed, so they come last. */
const SAMPLE_TYPES: Record<Cost, readonly string[]> = {
  time: ['cpu', 'wall', 'delay'],
  bytes: ['alloc_space', 'space', 'inuse_space'],
  allocations: ['alloc_objects', 'objects', 'inuse_objects'],
};

/** Every writer starts with a field of the message that holds a length, or with one of its numbers. */
export function isPprof(bytes: Uint8Array): boolean {
  const startsWell = [0x0a, 0x12, 0x1a, 0x22, 0x2a, 0x32, 0x48, 0x50, 0x5a, 0x60].includes(bytes[0] ?? 0);
  return startsWell && bytes.subarray(0, 64).includes(0x08);
}

export function readPprof(bytes: Uint8Array, cost: Cost | undefined): Profile {
  const message = decode(bytes);
  const text = (index: number | bigint | undefined) => message.stringTable.strings[Number(index)] ?? '';
  const types = message.sampleType.map(({ type }) => text(type));
  const preferred = [...(cost ? SAMPLE_TYPES[cost] : []), ...Object.values(SAMPLE_TYPES).flat()];
  const chosen = preferred.find((type) => types.includes(type));
  const column = chosen ? types.indexOf(chosen) : types.length - 1;

  const builder = new ProfileBuilder();
  const functions = new Map(message.function.map((entry) => [entry.id, entry]));
  const locations: number[][] = [];
  for (const { id, line: lines, address } of message.location) {
    // A location lists its inlined functions innermost first.
    const frames = lines.toReversed().map(({ functionId, line }) => {
      const { name, filename } = functions.get(functionId) ?? {};
      return { name: text(name), file: text(filename) || undefined, line: Number(line) || undefined };
    });
    const known = frames.length > 0 ? frames : [{ name: `0x${address.toString(16)}` }];
    locations[Number(id)] = known.map((frame) => builder.label(frame));
  }
  addSamples(message.sample, locations, column, builder);

  const sum = (index: number) => message.sample.reduce((total, { value }) => total + Number(value[index] ?? 0), 0);
  // The period is in the unit of one column, such as bytes, so that column tells how many samples were taken.
  const paced = message.sampleType.findIndex(({ unit }) => text(unit) === text(message.periodType?.unit));
  const samples = paced >= 0 && message.period > 0 ? sum(paced) / Number(message.period) : message.sample.length;
  const stated = text(message.sampleType[column]?.unit);
  const counted = types[column]?.endsWith('objects') ? 'allocations' : types[column];
  const unit = (stated === 'count' ? counted : stated) || 'samples';
  return builder.build({ format: 'pprof', unit, period: sum(column) / samples || 1 });
}

function addSamples(samples: Message['sample'], locations: number[][], column: number, builder: ProfileBuilder): void {
  for (const { locationId, value } of samples) {
    let node = ROOT;
    for (let depth = locationId.length - 1; depth >= 0; depth--) {
      const labels = locations[Number(locationId[depth])];
      if (!labels) throw new DamagedProfileError(DAMAGED);
      node = builder.below(node, labels);
    }
    builder.add(node, Number(value[column]));
  }
}

const DAMAGED = 'it is a pprof file that is cut off or damaged';

function decode(bytes: Uint8Array): Message {
  try {
    const message = Message.decode(bytes);
    const names = [...message.sampleType.map(({ type }) => type), ...message.function.map(({ filename }) => filename)];
    if (message.sampleType.length > 0 && names.every((index) => index < message.stringTable.strings.length))
      return message;
  } catch {
    // The library's message is about bytes, and says no more than ours.
  }
  throw new DamagedProfileError(DAMAGED);
}
