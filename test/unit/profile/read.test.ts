import { readdirSync, readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../server/src/common/input-error';
import { mergeProfiles } from '../../../server/src/profile/call-tree';
import { viewProfile } from '../../../server/src/profile/explain';
import { locateFrames } from '../../../server/src/profile/locate';
import type { Cost, Profile } from '../../../server/src/profile/model';
import { ProfiledProject } from '../../../server/src/profile/project';
import { readProfile } from '../../../server/src/profile/read';
import { applySourceMaps } from '../../../server/src/profile/source-maps';
import { profileOf } from '../../support/profiles';

const fixture = (name: string) => readFileSync(`test/fixtures/profiles/${name}`);
const read = (name: string, cost?: Cost) => readProfile(fixture(name), name, { cost });
const TOTALS = String(fixture('totals.tsv'))
  .trim()
  .split('\n')
  .map((line) => line.split('\t') as [string, Cost, string]);
const FILES = [...new Set(TOTALS.map(([name]) => name)), 'trace.json.gz'];

const programs = 'test/fixtures/causes';
const sources = {
  files: readdirSync(programs, { recursive: true, encoding: 'utf8' }).filter((path) => /\.\w+$/.test(path)),
  read: (path: string) => readFileSync(`${programs}/${path}`, 'utf8'),
  changes: [],
};

/** The cost of each line of the programs, with that of the libraries it calls. */
function byLine(profile: Profile): Map<string, number> {
  const places = locateFrames(profile, 'head', new ProfiledProject(sources));
  const [costs, lines] = [new Map<string, number>(), ['']];
  for (let node = 1; node < profile.self.length; node++) {
    const place = places[profile.labels[node]];
    lines[node] = place ? `${place.file.path}:${place.line ?? place.routine.name}` : lines[profile.parents[node]];
    costs.set(lines[node], (costs.get(lines[node]) ?? 0) + profile.self[node]);
  }
  costs.delete('');
  return costs;
}

const heaviest = (profile: Profile) => [...byLine(profile)].sort((a, b) => b[1] - a[1])[0]?.[0];

describe('what the real profilers write', () => {
  test.each(TOTALS)('%s has the total that its own viewer shows, in %s', async (name, cost, total) => {
    expect((await read(name, cost)).total / Number(total)).toBeCloseTo(1, 9);
  });

  test("a trace has the duration that DevTools' own `CPUProfileDataModel` gives it", async () => {
    expect((await read('trace.json.gz')).total / 1e6).toBeCloseTo(7466.3017, 3);
  });

  test.each([
    ['callgrind.out.gz', 'instructions', /^c\/shop\.c:16$/],
    ['callgrind-instr.out.gz', 'instructions', /^c\/shop\.c:16$/],
    ['dhat.json.gz', 'bytes', /^c\/shop\.c:12$/],
    ['perf-lines.txt.gz', 'nanoseconds', /^c\/shop\.c:70$/],
    ['cpu.pprof', 'nanoseconds', /^go\/shop\.go:(?:74|63)$/],
    ['mem.pprof', 'bytes', /^go\/shop\.go:63$/],
    ['py-spy.folded.gz', 'samples', /^python\/shop\.py:(?:47|23)$/],
    ['py-spy.speedscope.json.gz', 'nanoseconds', /^python\/shop\.py:(?:47|23)$/],
    ['node.cpuprofile.gz', 'nanoseconds', /^js\/shop\.mjs:52$/],
  ])('%s counts %s, and leads to the hottest line', async (name, unit, line) => {
    const profile = await read(name);
    expect([profile.unit, heaviest(profile)]).toEqual([unit, expect.stringMatching(line)]);
  });

  test.each(['callgrind.out.gz', 'callgrind-instr.out.gz'])('%s has the lines of callgrind_annotate', async (name) => {
    const costs = byLine(await read(name));
    expect([16, 70].map((line) => Math.round(costs.get(`c/shop.c:${line}`) ?? 0))).toEqual([1_155_000, 1_080_001]);
  });

  test('a trace of minified code leads to the source through its map', async () => {
    const map = { text: String(fixture('app.js.map')), from: 'http://localhost/app.js' };
    const { functions } = viewProfile(
      applySourceMaps(await read('trace.json.gz'), () => map),
      sources,
    );
    expect(functions).toContainEqual({ name: 'checksum', file: 'js/shop.mjs', line: 48 });
  });

  test.each(FILES)('%s is refused with a remedy when it is cut off', async (name) => {
    const whole = gunzipSync(fixture(name));
    // Cut inside a word, since whole lines of text are a shorter profile.
    const cut = whole.subarray(
      0,
      name.includes('pprof')
        ? whole.length / 2
        : whole.indexOf(/folded|perf/.test(name) ? 'hecksum' : 'e', whole.length / 3),
    );
    for (const bytes of [cut, fixture(name).subarray(0, 200)]) {
      await expect(readProfile(bytes, name)).rejects.toThrow(/cut off.*; let the program end by itself/);
    }
  });

  test.each(FILES.filter((name) => !name.includes('pprof')))('%s reads the same from Windows', async (name) => {
    const text = `\uFEFF${String(gunzipSync(fixture(name))).replaceAll('\n', '\r\n')}`;
    expect(await readProfile(Buffer.from(text, 'utf16le'), name)).toEqual(await read(name));
  });
});

test.each([
  ['', 'it is empty; let the program end by itself'],
  ['{"nodes": [], "samples": [], "startTime": 1, "endTime": 2}', 'holds no samples; profile a run that works'],
  ['0x7f12;[unknown] 5\n[libc.so.6];0x4011 7\n', 'no symbols, so it names no function; build with debug information'],
  ['{"traceEvents": [{"ph": "X"}]}', 'without JavaScript samples; record it again'],
  ['PERFILE2\0\0', 'give the output of `perf script'],
  ['{"results": []}', 'it is not a profile; give pprof'],
  ['Hello.', 'it is not a profile; give pprof'],
])('%j gets a message that says what to do', async (text, message) => {
  const error = await profileOf(text).catch((thrown) => thrown);
  expect([error instanceof InputError, error.message]).toEqual([true, expect.stringContaining(message)]);
});

/** Each node that has a cost, as a folded stack. */
function folded({ frames, parents, labels, self }: Profile): string[] {
  const name = (node: number) => [frames[labels[node]].name, frames[labels[node]].line].filter(Boolean).join(':');
  const stack = (node: number): string[] => (node === 0 ? [] : [...stack(parents[node]), name(node)]);
  return Array.from(self)
    .flatMap((cost, node) => (cost > 0 ? `${stack(node).join(';')} ${cost}` : []))
    .sort();
}

test('folded stacks may hold spaces in names, and be empty', async () => {
  expect(folded(await profileOf('my fn (my dir/a.py:3);operator new(long)_[k] 5\n 2\n'))).toEqual([
    ' 2',
    'my fn:3;operator new(long) 5',
  ]);
});

test('folded stacks may end their lines with a carriage return alone', async () => {
  expect(folded(await profileOf('a 1\rb 2\r'))).toEqual(['a 1', 'b 2']);
});

test('speedscope events are timed between openings and closings, and threads add up', async () => {
  const events = [
    ['O', 0, 0],
    ['O', 1, 2],
    ['C', 1, 5],
    ['C', 0, 6],
  ].map(([type, frame, at]) => ({ type, frame, at }));
  const thread = { type: 'evented', unit: 'microseconds', events };
  const text = JSON.stringify({ shared: { frames: [{ name: 'a' }, { name: 'b' }] }, profiles: [thread, thread] });
  expect(folded(await profileOf(text))).toEqual(['a 6000', 'a;b 6000']);
});

test("Callgrind's functions that call each other in a circle are counted once", async () => {
  const text = `events: Ir
fl=(1) a.c
fn=(1) main
1 5
cfn=(2) even
calls=1 10
+1 70
fn=(2)
10 30
cfn=(3) odd
calls=9 20
* 400
fn=(3)
20 40
cfn=(2)
calls=8 10
+1 350
`;
  expect(folded(await profileOf(text))).toEqual([
    'main;main:1 5',
    'main;main:2;even;even:10 30',
    'main;main:2;even;even:10;odd;odd:20 40',
  ]);
});

test("Callgrind's counts of calls add up over processes", async () => {
  const process = await profileOf('events: Ir\nfn=main\ncfn=work\ncalls=3 5\n1 30\nfn=work\n5 30\n');
  expect(mergeProfiles([process, process]).frames).toContainEqual({ name: 'work', calls: 6 });
});

test('a heap profile from V8 is read by function', async () => {
  const node = (functionName: string, selfSize: number, children: object[] = []) => ({
    callFrame: { functionName },
    selfSize,
    children,
  });
  const profile = await profileOf(JSON.stringify({ head: node('(root)', 0, [node('a', 8, [node('b', 16)])]) }));
  expect([profile.unit, folded(profile)]).toEqual(['bytes', ['a 8', 'a;b 16']]);
});
