import { amountOf, at, countOf, type JsonObject, listOf, numberOf, textOf } from '../../results/input/json';
import { ProfileBuilder, ROOT } from '../call-tree';
import type { Profile } from '../model';

const NANOSECONDS = new Map([
  ['nanoseconds', 1],
  ['microseconds', 1e3],
  ['milliseconds', 1e6],
  ['seconds', 1e9],
]);

/** Taken for the time between samples when the file has summed them, or holds events. */
const USUAL_PERIOD = 1e6;

/** The threads are added up, as far as they have the first one's kind of unit. */
export function readSpeedscope(json: JsonObject): Profile {
  const builder = new ProfileBuilder();
  const labels = listOf(at(json, 'shared', 'frames')).map((frame) =>
    builder.label({
      name: textOf(at(frame, 'name')) ?? '',
      file: textOf(at(frame, 'file')),
      line: countOf(at(frame, 'line')) || undefined,
    }),
  );
  const labelAt = (index: unknown) => labels[Number(index)] ?? builder.label({ name: '' });
  const threads = listOf(json.profiles);
  const unit = unitOf(threads[0]);
  const stacks = new Set<number>();
  let [samples, sampled] = [0, 0];
  for (const thread of threads.filter((thread) => unitOf(thread) === unit)) {
    const scale = NANOSECONDS.get(String(at(thread, 'unit'))) ?? 1;
    const weights = listOf(at(thread, 'weights'));
    listOf(at(thread, 'samples')).forEach((stack, index) => {
      const node = listOf(stack).reduce<number>((parent, frame) => builder.child(parent, labelAt(frame)), ROOT);
      const weight = amountOf(weights[index], scale) ?? 0;
      builder.add(node, weight);
      stacks.add(node);
      samples++;
      sampled += weight;
    });

    const open: number[] = [];
    let since = 0;
    for (const event of listOf(at(thread, 'events'))) {
      const now = numberOf(at(event, 'at')) ?? since;
      const running = open.at(-1);
      if (running !== undefined) builder.add(running, (now - since) * scale);
      since = now;
      if (at(event, 'type') === 'O') open.push(builder.child(running ?? ROOT, labelAt(at(event, 'frame'))));
      else open.pop();
    }
  }
  const mean = sampled / samples || Infinity;
  const period = stacks.size < samples ? mean : Math.min(mean, unit === 'nanoseconds' ? USUAL_PERIOD : 1);
  return builder.build({ format: 'speedscope', unit, period });
}

function unitOf(thread: unknown): string {
  const unit = String(at(thread, 'unit'));
  return NANOSECONDS.has(unit) ? 'nanoseconds' : unit === 'bytes' ? unit : 'samples';
}
