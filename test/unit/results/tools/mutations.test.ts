import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../../../server/src/common/input-error';
import { type ReadRun, readFolderRun, readRun, toolFixture } from '../../../support/result-files';
import { criterionFiles } from '../../../support/tool-results';
import { FORMAT_SAMPLES, textOfSample } from '../../../support/tool-samples';

const SEED = 20_261;
const NOT_NUMBERS: unknown[] = [null, '', 'many', true, [], {}, [5], { toString: 1 }];
const ANYTHING = [...NOT_NUMBERS, undefined, 0, -1, 0.5, 1e308, '__proto__'];

type Path = readonly string[];

function fieldsOf(value: unknown, path: Path = []): { path: Path; value: unknown }[] {
  const members = typeof value === 'object' && value !== null ? Object.entries(value) : [];
  return members.flatMap(([key, member]) => [
    { path: [...path, key], value: member },
    ...fieldsOf(member, [...path, key]),
  ]);
}

function replaced(value: unknown, [key, ...rest]: Path, replacement: unknown): unknown {
  if (key === undefined) return replacement;
  const members = Object.entries(value as object).map(([name, member]) => [
    name,
    name === key ? replaced(member, rest, replacement) : member,
  ]);
  return Array.isArray(value) ? members.map(([, member]) => member) : Object.fromEntries(members);
}

/** The run, or nothing for a clear refusal. Any other outcome fails the test. */
async function outcome(reading: Promise<ReadRun>): Promise<ReadRun | undefined> {
  const run = await reading.catch((error: unknown) => {
    if (error instanceof InputError) return undefined;
    throw error;
  });
  if (!run) return undefined;
  const numbers = fieldsOf(run).flatMap(({ value }) => (typeof value === 'number' ? [value] : []));
  expect(numbers.filter((value) => !Number.isFinite(value))).toEqual([]);
  expect(run.tables.length + run.problems.length).toBeGreaterThan(0);
  return run;
}

function figuresOf(run: ReadRun): Map<string, unknown> {
  const figures = run.tables.flatMap(({ section, entries }) =>
    entries.flatMap(({ key, metrics, bounds, count, distributions }) =>
      fieldsOf({ metrics, bounds, count, distributions }, [section, key]),
    ),
  );
  return new Map(
    figures.filter(({ value }) => typeof value === 'number').map(({ path, value }) => [path.join(' '), value]),
  );
}

/** What is left of a damaged result is as it was, unless the damage is reported. */
function expectNothingInvented(damaged: ReadRun | undefined, healthy: ReadRun, where: string): void {
  const before = figuresOf(healthy);
  expect(before.size, `the healthy figures, for ${where}`).toBeGreaterThan(0);
  if (!damaged || damaged.problems.length > 0) return;
  for (const [name, value] of figuresOf(damaged)) expect(value, `${name}, with ${where}`).toBe(before.get(name));
}

const subjects = [
  ...FORMAT_SAMPLES.filter(({ content }) => typeof content !== 'string').map((sample) => ({
    name: sample.format,
    content: sample.content,
    read: (content: unknown) => readRun(textOfSample({ ...sample, content })),
  })),
  {
    name: 'a Criterion tree',
    content: criterionFiles('a/new', 'a/b/1', 50),
    read: (content: unknown) => readFolderRun(JSON.parse(JSON.stringify(content))),
  },
];

describe.each(subjects)('$name', ({ content, read }) => {
  const fields = fieldsOf(content);

  it('survives any value in any field', async () => {
    for (const { path } of fields) {
      for (const value of ANYTHING) await outcome(read(replaced(content, path, value)));
    }
    const change = fc.tuple(fc.constantFrom(...fields), fc.jsonValue({ maxDepth: 2 }));
    const survives = fc.asyncProperty(
      change,
      async ([{ path }, value]) => void (await outcome(read(replaced(content, path, value)))),
    );
    await fc.assert(survives, { seed: SEED, numRuns: 200 });
  });

  it('never turns an unreadable value into a number', async () => {
    const sample = await read(content);
    expect(sample.problems).toEqual([]);
    for (const { path, value: number } of fields.filter(({ value }) => typeof value === 'number')) {
      // An invented 0 would look just like a real one, so a field that holds 0 is compared with one that holds 1.
      const other = number === 0 ? await outcome(read(replaced(content, path, 1))) : undefined;
      const healthy = other?.problems.length === 0 ? other : sample;
      for (const value of NOT_NUMBERS) {
        expectNothingInvented(
          await outcome(read(replaced(content, path, value))),
          healthy,
          `${path.join('.')} = ${JSON.stringify(value)}`,
        );
      }
    }
  });
});

it.each(FORMAT_SAMPLES)('$format survives a cut or a splice anywhere', async (sample) => {
  const text = textOfSample(sample);
  const edit = fc.tuple(
    fc.nat(text.length),
    fc.oneof(fc.nat(20), fc.constant(text.length)),
    fc.string({ maxLength: 3 }),
  );
  const survives = fc.asyncProperty(edit, async ([start, length, inserted]) => {
    await outcome(readRun(text.slice(0, start) + inserted + text.slice(start + length)));
  });
  await fc.assert(survives, { seed: SEED, numRuns: 200 });
});

it('wrk2 never turns an unreadable value into a number', async () => {
  const text = toolFixture('wrk2.txt');
  const healthy = await readRun(text);
  for (const { 0: digits, index } of text.matchAll(/(?<=\s)\d+(\.\d+)?(?![\d.%x])/g)) {
    const damaged = await outcome(readRun(`${text.slice(0, index)}-nan${text.slice(index + digits.length)}`));
    const before = figuresOf(healthy);
    // A figure that is printed twice may fall back on its shorter spelling.
    for (const [name, value] of damaged?.problems.length === 0 ? figuresOf(damaged) : []) {
      expect(Number(value) / Number(before.get(name)), `${name}, without ${digits}`).toBeCloseTo(1, 2);
    }
  }
});
