import { groupBy } from '../../common/group-by';
import { ProfileBuilder } from '../call-tree';
import type { Cost, Frame, Profile } from '../model';
import { DamagedProfileError } from '../model';
import { isLibraryFile } from '../names';
import { type Caller, unfoldCallGraph } from './call-graph';

/** For each address in a program, the functions that were inlined there with their lines, outermost first. */
export type InlinedAt = (program: string, addresses: readonly number[]) => Promise<readonly (Frame[] | undefined)[]>;

interface Recorded {
  readonly name: string;
  readonly program: string;
  readonly file: string;
  calls: number;
  readonly costs: Position[];
}

/** The cost of one line or instruction, or of the calls that it makes to one function. */
interface Position {
  readonly file: string;
  readonly line: number;
  readonly address: number;
  readonly cost: number;
  readonly callee?: Recorded;
}

/** The events of `--xtree-memory`. Otherwise the first event counts, as in Callgrind's own viewers. */
const EVENTS: Partial<Record<Cost, string>> = { bytes: 'totB', allocations: 'totBk' };
const UNITS = new Map([
  ['Ir', 'instructions'],
  ['totB', 'bytes'],
  ['totBk', 'allocations'],
]);

export function isCallgrind(start: string): boolean {
  return /^# callgrind format|^events: |^creator: callgrind/m.test(start);
}

export async function readCallgrind(text: string, cost: Cost | undefined, inlinedAt?: InlinedAt): Promise<Profile> {
  const { functions, event } = parse(text, cost);
  const inlined = inlinedAt && (await inlinedFrames(functions, inlinedAt));
  const builder = new ProfileBuilder();
  const callers = new Map<Recorded, Caller>(
    functions.map((entry) => {
      const frame = {
        name: entry.name.replace(/'.*/, ''),
        file: knownFile(entry.file),
        calls: entry.calls || undefined,
      };
      return [entry, { label: builder.label(frame), steps: [] }];
    }),
  );
  let guessed = 0;
  for (const [entry, caller] of callers) {
    const name = entry.name.replace(/'.*/, '');
    let own: Frame[] = [];
    const steps = entry.costs.map((position) => {
      const frame = { name, file: knownFile(position.file), line: position.line || undefined };
      const isOwn = frame.file !== undefined && frame.line !== undefined && !isLibraryFile(frame.file);
      if (isOwn) own = [frame];
      // Callgrind names only the innermost inlined line. It writes in the order of the instructions, so a library's
      // code most likely belongs to the last line of the program's own before it.
      const frames = inlined?.get(entry.program)?.get(position.address) ?? own;
      if (frames === own && own.length > 0 && !isOwn) guessed += position.cost;
      const callee = position.callee && callers.get(position.callee);
      return { labels: frames.map((frame) => builder.label(frame)), cost: position.cost, callee };
    });
    for (const same of groupBy(steps, ({ labels, callee }) => `${labels} ${callee?.label}`).values()) {
      for (const [callee, calls] of groupBy(same, (step) => step.callee)) {
        caller.steps.push({ labels: same[0].labels, callee, cost: calls.reduce((sum, step) => sum + step.cost, 0) });
      }
    }
  }
  unfoldCallGraph([...callers.values()], builder);
  return builder.build({ format: 'Callgrind', unit: UNITS.get(event) ?? event, period: 0, guessed });
}

function knownFile(file: string): string | undefined {
  return file && file !== '???' ? file : undefined;
}

async function inlinedFrames(functions: readonly Recorded[], inlinedAt: InlinedAt) {
  const byProgram = new Map<string, Map<number, readonly Frame[] | undefined>>();
  for (const [program, entries] of groupBy(functions, (entry) => entry.program)) {
    const addresses = [...new Set(entries.flatMap(({ costs }) => costs.map(({ address }) => address)))].filter(Boolean);
    const stacks = addresses.length > 0 ? await inlinedAt(program, addresses) : [];
    byProgram.set(program, new Map(addresses.map((address, index) => [address, stacks[index]])));
  }
  return byProgram;
}

function parse(text: string, cost: Cost | undefined): { functions: Recorded[]; event: string } {
  const tables = { ob: new Map<string, string>(), fl: new Map<string, string>(), fn: new Map<string, string>() };
  const functions = new Map<string, Recorded>();
  const functionNamed = (program: string, file: string, name: string) => {
    // The file tells apart the static functions of C, whose names are not unique.
    const key = `${program}\0${file}\0${name}`;
    const entry = functions.get(key) ?? { name, program, file, calls: 0, costs: [] };
    functions.set(key, entry);
    return entry;
  };
  let [positions, events, column] = [['line'], [''], 0];
  let [program, functionFile, file] = ['', '', ''];
  let called: { program?: string; file?: string; name?: string } = {};
  let [current, callee]: (Recorded | undefined)[] = [];
  const last = [0, 0, 0];
  let [stated, total, hasEnd] = [0, 0, false];

  for (const written of text.split('\n')) {
    const line = written.trim();
    if (/^[\d+*-]/.test(line)) {
      const fields = line.split(/\s+/);
      positions.forEach((_, index) => {
        last[index] = positionOf(fields[index] ?? '*', last[index] ?? 0);
      });
      const amount = Number(fields[positions.length + column]) || 0;
      const [lineNumber = 0, address = 0] = ['line', 'instr'].map((kind) => last[positions.indexOf(kind)]);
      if (amount > 0) current?.costs.push({ file, line: lineNumber, address, cost: amount, callee });
      if (!callee) total += amount;
      callee = undefined;
      continue;
    }
    const [, key = '', value = ''] = /^(\w+)[=:]\s*(.*)/.exec(line) ?? [];
    const named = (table: keyof typeof tables) => {
      const [, id, name = ''] = /^(?:\((\d+)\)\s*)?(.*)/.exec(value) ?? [];
      if (id && name) tables[table].set(id, name);
      return name || (tables[table].get(id ?? '') ?? '');
    };
    if (key === 'ob') program = named('ob');
    else if (key === 'fl') file = functionFile = named('fl');
    else if (key === 'fi' || key === 'fe') file = named('fl');
    else if (key === 'fn') [current, file] = [functionNamed(program, functionFile, named('fn')), functionFile];
    else if (key === 'cob') called.program = named('ob');
    else if (key === 'cfi' || key === 'cfl') called.file = named('fl');
    else if (key === 'cfn') called.name = named('fn');
    else if (key === 'jfi') named('fl');
    else if (key === 'jfn') named('fn');
    else if (key === 'calls') {
      callee = functionNamed(called.program ?? program, called.file ?? file, called.name ?? '');
      callee.calls += Number.parseInt(value, 10) || 0;
      called = { name: called.name };
    } else if (key === 'positions') positions = value.split(/\s+/);
    else if (key === 'events') {
      events = value.split(/\s+/);
      column = Math.max(0, events.indexOf(EVENTS[cost ?? 'bytes'] ?? ''));
    } else if (key === 'summary') stated += Number(value.split(/\s+/)[column]) || 0;
    else if (key === 'totals') hasEnd = true;
  }
  if (!hasEnd && (total < stated || callee || /^creator: callgrind/m.test(text.slice(0, 200)))) {
    throw new DamagedProfileError('it is a Callgrind file that is cut off before its `totals` line');
  }
  return { functions: [...functions.values()], event: events[column] ?? '' };
}

/** A position is a number in decimal or hexadecimal, a step from the last one, or `*` for the same again. */
function positionOf(field: string, last: number): number {
  if (field === '*') return last;
  const step = Number(field.slice(1));
  return field.startsWith('+') ? last + step : field.startsWith('-') ? last - step : Number(field);
}
