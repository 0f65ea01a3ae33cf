import { ProfileBuilder, ROOT } from '../call-tree';
import type { Frame, Profile } from '../model';
import { DamagedProfileError } from '../model';

/** py-spy and Valgrind write `name (file:line)`, rbspy `name - file:line`, and others `name file:line`. */
const PLACED = [
  /^(.*?) \((.+?):(\d+)(?::\d+)?\)$/,
  /^(.*?) \(([^()]+\.\w+)\)$/,
  /^(.*?)(?: - | |:)((?:[A-Za-z]:)?[^\s:]+\.\w+):(\d+)(?::\d+)?$/,
];

/** A frame that is written as one piece of text. */
export function parseFrame(text: string): Frame {
  // Flame graph tools mark kernel, inlined and compiled frames with an ending.
  const bare = text.replace(/_\[[kijw01]\]$/, '');
  const [, name = bare, file, line] = PLACED.map((pattern) => pattern.exec(bare)).find(Boolean) ?? [];
  return { name, file, line: Number(line) || undefined };
}

const FOLDED = /(?:^|[ \t])(\d+(?:\.\d+)?)$/;

export function isFolded(start: string): boolean {
  const [first = ''] = start.trimStart().split('\n', 1);
  return FOLDED.test(first.trimEnd()) || /^[^;]+;[^;]+;/.test(first);
}

/** One stack a line, outermost first, and then its count. */
export function readFolded(text: string): Profile {
  const builder = new ProfileBuilder();
  const labels = new Map<string, number>();
  let smallest = Infinity;
  for (const [index, written] of text.split('\n').entries()) {
    const line = written.trim();
    if (!line || line.startsWith('# ')) continue;
    const split = Math.max(line.lastIndexOf(' '), line.lastIndexOf('\t')) + 1;
    if (!FOLDED.test(line.slice(split))) {
      throw new DamagedProfileError(
        `line ${index + 1} of its folded stacks ends in no count, so it is cut off or damaged`,
      );
    }
    let node = ROOT;
    for (const frame of split === 0 ? [] : line.slice(0, split).trimEnd().split(';')) {
      let label = labels.get(frame);
      if (label === undefined) {
        label = builder.label(parseFrame(frame));
        labels.set(frame, label);
      }
      node = builder.child(node, label);
    }
    const count = Number(line.slice(split));
    builder.add(node, count);
    if (count > 0) smallest = Math.min(smallest, count);
  }
  // Stacks that were folded from perf count events, of which each sample holds very many.
  return builder.build({ format: 'folded stacks', unit: 'samples', period: smallest >= 100_000 ? smallest : 1 });
}

/** The command, the thread, perhaps a CPU and a time, perhaps a period, the event, and without stacks the one frame. */
const PERF_SAMPLE =
  /^\s*\S.*?\s\d+(?:\/\d+)?\s+(?:\[\d+\]\s+)?(?:\d+\.\d+:\s+)?(?:(\d+)\s+)?([a-z][\w:/=,.-]*):(?:\s+(.*))?$/i;
const PERF_FRAME = /^\s*[0-9a-f]+ (.*?)(?:\+0x[0-9a-f]+)?(?: \((?:inlined|[/[].*|[^()]*\.[^()]*)\))?$/;
const PERF_LINE = /^ {2}(\S.*):(\d+)(?: \((?:inlined|discriminator \d+)\))*$/;

export function isPerfScript(start: string): boolean {
  const first = start.split('\n').find((line) => line.trim() && !line.startsWith('#'));
  return first !== undefined && PERF_SAMPLE.test(first.slice(0, 1000).trimEnd());
}

/** What `perf script` prints: a heading for each sample, then its frames innermost first, each perhaps with its line. */
export function readPerfScript(text: string): Profile {
  const builder = new ProfileBuilder();
  const labels = new Map<string, number>();
  const labelOf = (symbol: string, place: string) => {
    let label = labels.get(symbol + place);
    if (label === undefined) {
      const [, file, line] = PERF_LINE.exec(place) ?? [];
      const name = PERF_FRAME.exec(symbol)?.[1] ?? '[unknown]';
      label = builder.label({ name, file: file === '??' ? undefined : file, line: Number(line) || undefined });
      labels.set(symbol + place, label);
    }
    return label;
  };
  let first: { event: string; hasPeriod: boolean } | undefined;
  let stack: { symbol: string; place: string }[] = [];
  let [cost, samples, total] = [0, 0, 0];
  const endSample = () => {
    builder.add(
      stack.reduceRight((node, { symbol, place }) => builder.child(node, labelOf(symbol, place)), ROOT),
      cost,
    );
  };
  for (const written of text.split('\n')) {
    const line = written.trimEnd();
    if (!line || line.startsWith('#')) continue;
    const isFrame = line.startsWith('\t');
    const [heading, period, event = '', symbol] = (!isFrame && PERF_SAMPLE.exec(line)) || [];
    const last = stack.at(-1);
    if (heading) {
      endSample();
      first ??= { event, hasPeriod: period !== undefined };
      // As in flame graph tools, only the first event counts, since two events cannot be added up.
      cost = event === first.event ? Number(period ?? 1) : 0;
      samples += Math.sign(cost);
      total += cost;
      stack = symbol ? [{ symbol, place: '' }] : [];
    } else if (isFrame || /^\s+[0-9a-f]+ \S/.test(line)) stack.push({ symbol: line, place: '' });
    else if (last) last.place = line;
  }
  endSample();
  if (!text.endsWith('\n') && stack.length > 0 && !/[)\d]\s*$/.test(text.slice(-9))) {
    throw new DamagedProfileError('it is `perf script` output that is cut off');
  }
  const event = first?.hasPeriod ? first.event.replace(/:.*/, '') : 'samples';
  const unit = /^(?:cpu|task)-clock$/.test(event) ? 'nanoseconds' : event;
  return builder.build({ format: 'perf script', unit, period: total / samples || 1 });
}
