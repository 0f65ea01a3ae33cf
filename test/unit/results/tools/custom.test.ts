import { describe, expect, it } from 'vitest';
import { entryOf, readRun } from '../../../support/result-files';

describe('custom readings', () => {
  it.each([
    ['ms', 2e6, 'duration', 'time'],
    ['\u03bcs', 2000, 'duration', 'time'],
    ['ns/iter', 2, 'duration', 'time'],
    ['Seconds', 2e9, 'duration', 'time'],
    ['KiB', 2048, 'bytes', 'size'],
    ['Megabytes', 2 ** 21, 'bytes', 'size'],
    ['MB/s', 2 ** 21, 'throughput', 'bytes per second'],
    ['ops/sec', 2, 'rate', 'ops/s'],
    ['Percent', 2, 'percent', 'percent'],
    ['Mb', 2, 'number', 'Mb'],
    [undefined, 2, 'number', 'no unit'],
  ])('convert 2 %s', async (stated, value, unit, basis) => {
    const run = await readRun([{ name: '__proto__', unit: stated, value: 2 }]);
    expect(entryOf(run, 'custom.reading', '__proto__')).toEqual({ key: '__proto__', metrics: { value }, unit, basis });
  });

  it.each([null, '', '12', undefined])('never take the value %j for a number', async (value) => {
    expect(await readRun([{ name: 'size', unit: 'B', value }])).toMatchObject({
      tables: [],
      problems: [{ key: 'size', resource: 'custom' }],
    });
  });

  it.each(['ms', 'KB', 'MB/s', 'rps', 'allocations'])('cannot be negative in %s', async (unit) => {
    expect((await readRun([{ name: 'a', unit, value: -1 }])).problems).toMatchObject([
      { message: expect.stringMatching(/is negative/) },
    ]);
  });

  it('can be negative in a unit that allows it', async () => {
    expect(entryOf(await readRun([{ name: 'a', unit: 'dB', value: -3 }]), 'custom.reading', 'a')?.metrics).toEqual({
      value: -3,
    });
  });

  it('report a reading without a name', async () => {
    const run = await readRun([{ name: 'size', value: 1 }, { value: 2 }]);
    expect(run.problems[0]?.message).toBe('result.json: item 2 of its readings has no name.');
  });
});
