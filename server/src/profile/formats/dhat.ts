import { amountOf, at, type JsonObject, listOf } from '../../results/input/json';
import { ProfileBuilder, ROOT } from '../call-tree';
import type { Cost, Profile } from '../model';
import { parseFrame } from './stacks';

/** What Valgrind's DHAT and the `dhat` crate write: all that was allocated, by stack. */
export function readDhat(json: JsonObject, cost: Cost | undefined): Profile {
  const builder = new ProfileBuilder();
  const labels = listOf(json.ftbl).map((text) =>
    builder.label(parseFrame(String(text).replace(/^0x[0-9a-f]+: | \(in .*\)$| \(\?\?\?:0:0\)$/gi, ''))),
  );
  const inBlocks = cost === 'allocations';
  for (const point of listOf(json.pps)) {
    const stack = listOf(at(point, 'fs')).flatMap((index) => labels[Number(index)] ?? []);
    builder.add(builder.below(ROOT, stack.reverse()), amountOf(at(point, inBlocks ? 'tbk' : 'tb')) ?? 0);
  }
  return builder.build({ format: 'DHAT', unit: inBlocks ? 'allocations' : 'bytes', period: 0 });
}
