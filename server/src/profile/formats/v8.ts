import { InputError } from '../../common/input-error';
import { amountOf, at, countOf, isObject, type JsonObject, listOf, textOf } from '../../results/input/json';
import { mergeProfiles, ProfileBuilder, ROOT } from '../call-tree';
import type { Frame, Profile } from '../model';

interface Node {
  readonly frame: Frame;
  readonly children: Node[];
  /** How many of its samples fell on each line. */
  readonly ticks: Map<number, number>;
  hits: number;
}

/** As in Chrome DevTools, each sample stands for an equal part of the profile's duration. */
export function readCpuProfile(json: JsonObject, format = '.cpuprofile'): Profile {
  const { nodes, roots } = nodesOf(listOf(json.nodes));
  const samples = listOf(json.samples);
  if (samples.length > 0) for (const node of nodes.values()) node.hits = 0;
  for (const id of samples) {
    const node = nodes.get(id);
    if (node) node.hits++;
  }
  const hits = [...nodes.values()].reduce((sum, node) => sum + node.hits, 0);
  const stated = (amountOf(json.endTime) ?? 0) - (amountOf(json.startTime) ?? 0);
  const duration = stated > 0 ? stated : spanOf(listOf(json.timeDeltas));
  const period = (duration * 1000) / hits;

  const builder = new ProfileBuilder();
  const addLine = (place: number, { frame }: Node, line: number, count: number) =>
    builder.add(builder.child(place, builder.label({ ...frame, line })), count * period);
  const enter = (place: number, { frame }: Node) => builder.child(place, builder.label(frame));
  const pending = roots.map((node) => ({ node, place: node.frame.name === '(root)' ? ROOT : enter(ROOT, node) }));
  for (const { node, place } of pending) {
    const ticked = [...node.ticks.values()].reduce((sum, count) => sum + count, 0);
    for (const [line, ticks] of node.ticks) {
      const count = ticks * Math.min(1, node.hits / ticked);
      const inlined = inlinedAt(node, line);
      addLine(inlined.reduce(enter, place), inlined.at(-1) ?? node, line, count);
    }
    builder.add(place, (node.hits - ticked) * period);
    for (const child of node.children) pending.push({ node: child, place: enter(place, child) });
  }
  return builder.build({ format, unit: 'nanoseconds', period });
}

/** As on DevTools' timeline: from the first sample until one mean interval after the last. */
function spanOf([first, ...intervals]: readonly unknown[]): number {
  const between = intervals.reduce<number>((sum, delta) => sum + Number(delta), 0);
  return between + (intervals.length > 0 ? between / intervals.length : Number(first ?? 0));
}

/**
 * V8 gives the ticks of an inlined function to its caller, under the line numbers of the inlined function's file. Where a
 * function from another file ticked on the same line before it was inlined, these are the calls that lead to it.
 */
function inlinedAt(caller: Node, line: number): Node[] {
  let paths = caller.children.map((child) => [child]);
  for (let depth = 0; depth < 3; depth++) {
    const found = paths.find((path) => path.at(-1)?.ticks.has(line) && path.at(-1)?.frame.file !== caller.frame.file);
    if (found) return found;
    paths = paths.flatMap((path) => path.at(-1)?.children.map((child) => [...path, child]) ?? []).slice(0, 50);
  }
  return [];
}

/** A profile lists each node's children, and a trace each node's parent. */
function nodesOf(written: readonly unknown[]): { nodes: Map<unknown, Node>; roots: Node[] } {
  const nodes = new Map<unknown, Node>();
  const parents = new Map<unknown, unknown>();
  for (const node of written.filter(isObject)) {
    const frame = frameOf(node.callFrame);
    const ticks = new Map<number, number>();
    for (const tick of frame.file ? listOf(node.positionTicks) : []) {
      ticks.set(countOf(at(tick, 'line')) ?? 0, countOf(at(tick, 'ticks')) ?? 0);
    }
    ticks.delete(0);
    nodes.set(node.id, { frame, children: [], ticks, hits: countOf(node.hitCount) ?? 0 });
    if (node.parent !== undefined) parents.set(node.id, node.parent);
    for (const child of listOf(node.children)) parents.set(child, node.id);
  }
  const roots: Node[] = [];
  for (const [id, node] of nodes) (nodes.get(parents.get(id))?.children ?? roots).push(node);
  return { nodes, roots };
}

function frameOf(callFrame: unknown): Frame {
  const { functionName, url, lineNumber, columnNumber } = isObject(callFrame) ? callFrame : ({} as JsonObject);
  const line = countOf(lineNumber);
  return {
    name: textOf(functionName) ?? '(anonymous)',
    file: textOf(url),
    startLine: line === undefined ? undefined : line + 1,
    startColumn: countOf(columnNumber),
  };
}

/** A trace from the Performance tab holds a profile for each thread, in chunks. */
export function readTrace(events: readonly unknown[]): Profile {
  const threads = new Map<string, { nodes: unknown[]; samples: unknown[]; timeDeltas: unknown[]; lines: unknown[] }>();
  const whole: JsonObject[] = [];
  for (const event of events.filter(isObject)) {
    const data = at(event, 'args', 'data');
    const chunk = at(data, 'cpuProfile');
    if (event.name === 'CpuProfile' && isObject(chunk)) whole.push(chunk);
    if (event.name !== 'ProfileChunk') continue;
    const id = `${event.pid} ${event.id}`;
    const thread = threads.get(id) ?? { nodes: [], samples: [], timeDeltas: [], lines: [] };
    threads.set(id, thread);
    thread.nodes.push(listOf(at(chunk, 'nodes')));
    thread.samples.push(listOf(at(chunk, 'samples')));
    thread.timeDeltas.push(listOf(at(data, 'timeDeltas')));
    thread.lines.push(listOf(at(chunk, 'samples')).map((_, index) => at(data, 'lines', index)));
  }
  for (const thread of threads.values()) {
    const samples = thread.samples.flat();
    const nodes = withTicks(thread.nodes.flat(), samples, thread.lines.flat());
    whole.push({ nodes, samples, timeDeltas: thread.timeDeltas.flat() });
  }
  const [first, ...others] = whole.map((profile) => readCpuProfile(profile, 'Chrome DevTools trace'));
  if (!first)
    throw new InputError(
      'it is a trace without JavaScript samples; record it again in the Performance tab, with samples switched on',
    );
  return mergeProfiles([first, ...others]);
}

/** A trace gives the line of each sample, where a profile gives the samples of each line. */
function withTicks(nodes: readonly unknown[], samples: readonly unknown[], lines: readonly unknown[]): JsonObject[] {
  const ticks = new Map<unknown, Map<unknown, number>>();
  samples.forEach((id, index) => {
    const counts = ticks.get(id) ?? new Map<unknown, number>();
    ticks.set(id, counts.set(lines[index], (counts.get(lines[index]) ?? 0) + 1));
  });
  return nodes.filter(isObject).map((node) => ({
    ...node,
    positionTicks: [...(ticks.get(node.id) ?? [])].map(([line, count]) => ({ line, ticks: count })),
  }));
}

/** V8's sampling heap profile takes a sample about every so many bytes, unless it is told otherwise. */
const HEAP_PERIOD = 32_768;

export function readHeapProfile(json: JsonObject): Profile {
  const builder = new ProfileBuilder();
  const pending = [{ node: json.head, place: ROOT }];
  for (const { node, place } of pending) {
    builder.add(place, amountOf(at(node, 'selfSize')) ?? 0);
    for (const child of listOf(at(node, 'children'))) {
      pending.push({ node: child, place: builder.child(place, builder.label(frameOf(at(child, 'callFrame')))) });
    }
  }
  const profile = builder.build({ format: '.heapprofile', unit: 'bytes', period: HEAP_PERIOD });
  const samples = listOf(json.samples).length;
  return samples > 0 ? { ...profile, period: profile.total / samples } : profile;
}
