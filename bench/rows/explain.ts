import { gunzipSync, gzipSync } from 'node:zlib';
import { randomLcg } from 'd3-random';
import { Profile as Message, StringTable } from 'pprof-format';
import { explainProfiles } from '../../server/src/profile/explain';
import type { Sources } from '../../server/src/profile/project';
import { readProfile } from '../../server/src/profile/read';
import { alternate, median, timed } from '../sampling';
import type { Row } from '../table';

const [FILES, FUNCTIONS_PER_FILE, LINES_PER_FUNCTION] = [50, 20, 10];
const FUNCTIONS = FILES * FUNCTIONS_PER_FILE;
const [SHALLOWEST, DEEPEST] = [10, 30];
/** The function whose first statement is rewritten, and gets slower. */
const CULPRIT = 500;

export async function explainRows(): Promise<Row[]> {
  const [large, small] = [pairOf(100_000), pairOf(25_000)];
  const samples = await alternate(7, {
    ours: () => timed(() => explain(large)),
    quarter: () => timed(() => explain(small)),
    decoding: () => timed(() => [large.base, large.head].map((bytes) => Message.decode(gunzipSync(bytes)))),
  });
  const ours = median(samples.ours);
  const work = 'Reading and explaining two pprof profiles of 100,000 samples, with the flame graph';
  return [
    {
      work,
      against: 'Decoding them with `pprof-format`',
      ours,
      theirs: median(samples.decoding),
      unit: 'ms',
      atMost: 3,
    },
    {
      work: 'The same',
      against: 'Profiles of 25,000 samples',
      ours,
      theirs: median(samples.quarter),
      unit: 'ms',
      atMost: 5,
    },
  ];
}

async function explain({ base, head }: ReturnType<typeof pairOf>): Promise<void> {
  const profiles = { base: await readProfile(base, 'base'), head: await readProfile(head, 'head') };
  const { explanation, flameGraph } = explainProfiles(profiles, SOURCES);
  const [first] = explanation.suspects;
  if (first?.function !== `f${CULPRIT}` || flameGraph().head.length < 1000)
    throw new Error('the culprit was not found');
}

const fileOf = (id: number) => `src/part${Math.floor(id / FUNCTIONS_PER_FILE)}.go`;
const startOf = (id: number) => (id % FUNCTIONS_PER_FILE) * LINES_PER_FUNCTION + 1;

const SOURCES: Sources = {
  files: Array.from({ length: FILES }, (_, index) => fileOf(index * FUNCTIONS_PER_FILE)),
  read: (path) => {
    const first = Number(/\d+/.exec(path)) * FUNCTIONS_PER_FILE;
    const body = '\tstep(x)\n'.repeat(LINES_PER_FUNCTION - 2);
    return Array.from({ length: FUNCTIONS_PER_FILE }, (_, index) => `func f${first + index}(x int) {\n${body}}\n`).join(
      '',
    );
  },
  changes: [
    {
      base: fileOf(CULPRIT),
      head: fileOf(CULPRIT),
      hunks: [
        {
          base: { start: startOf(CULPRIT) + 1, lines: ['\tskip(x)'] },
          head: { start: startOf(CULPRIT) + 1, lines: ['\tstep(x)'] },
        },
      ],
    },
  ],
};

function pairOf(samples: number) {
  return { base: profileOf(samples, 1, 1), head: profileOf(samples, 2, 10) };
}

/** As in a real program, each line calls one function, and most of a function's time is on one of its lines. */
function profileOf(count: number, seed: number, culpritWeight: number): Uint8Array {
  const random = randomLcg(seed);
  const locationOf = (id: number, line: number) => id * LINES_PER_FUNCTION + line;
  const stringTable = new StringTable();
  const cpu = { type: stringTable.dedup('cpu'), unit: stringTable.dedup('nanoseconds') };
  const sample = Array.from({ length: count }, (_, index) => {
    const locationId: number[] = [];
    for (let id = 0, left = SHALLOWEST + random() * (DEEPEST - SHALLOWEST); left > 0; left--) {
      const line = 2 + Math.min(LINES_PER_FUNCTION - 4, Math.floor(Math.log(1 - random()) / Math.log(0.15)));
      locationId.unshift(locationOf(id, line));
      id = (id * 31 + line * 17) % FUNCTIONS;
    }
    const isCulprit = index % 20 === 0;
    if (isCulprit) locationId.unshift(locationOf(CULPRIT, 1));
    return { locationId, value: [1e6 * (isCulprit ? culpritWeight : 1)] };
  });
  const ids = Array.from({ length: FUNCTIONS }, (_, id) => id);
  const message = new Message({
    stringTable,
    sampleType: [cpu],
    periodType: cpu,
    period: 1e6,
    sample,
    function: ids.map((id) => ({
      id: id + 1,
      name: stringTable.dedup(`f${id}`),
      filename: stringTable.dedup(fileOf(id)),
    })),
    location: ids.flatMap((id) =>
      Array.from({ length: LINES_PER_FUNCTION - 2 }, (_, index) => ({
        id: locationOf(id, index + 1),
        line: [{ functionId: id + 1, line: startOf(id) + index + 1 }],
      })),
    ),
  });
  return gzipSync(message.encode());
}
