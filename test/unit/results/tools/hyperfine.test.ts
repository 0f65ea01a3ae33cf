import { describe, expect, it } from 'vitest';
import { entryOf, keysOf, readRun } from '../../../support/result-files';
import { hyperfine2, hyperfineCommand } from '../../../support/tool-results';

const read = (...results: unknown[]) => readRun({ results });
const using = (command: string, bytes: number) =>
  hyperfineCommand(command, { memory_usage_byte: [bytes, bytes, bytes] });

describe('hyperfine', () => {
  it('reads both versions alike', async () => {
    const first = await read(using('sort', 4096));
    const second = await readRun(hyperfine2([{ command: './sort words', name: 'sort' }]));
    expect(second.tables).toEqual(first.tables);
    expect(entryOf(first, 'benchmarks.timing', 'sort')).toMatchObject({ count: 3, metrics: { avg: 2e9, max: 3e9 } });
  });

  it('adds parameters only where commands are equal', async () => {
    const sized = (command: string, size: string) => hyperfineCommand(command, { parameters: { size } });
    expect(keysOf(await read(sized('a', '1'), sized('a', '2'), sized('b 1', '1')), 'benchmarks.timing')).toEqual([
      'a [size=1]',
      'a [size=2]',
      'b 1',
    ]);
  });

  it.each([1, 137, null])('never times a command that ended with %s', async (code) => {
    const run = await read(hyperfineCommand('crash', { exit_codes: [0, code, 0], memory_usage_byte: [1, 1, 1] }));
    expect(run).toMatchObject({
      tables: [],
      problems: [{ key: 'crash', resource: 'benchmarks', message: expect.stringMatching(/1 of 3/) }],
    });
  });

  it('has no bounds for one run, whose time may be zero', async () => {
    const run = await read(hyperfineCommand('true', { mean: 0, stddev: null, times: [0], exit_codes: undefined }));
    expect(entryOf(run, 'benchmarks.timing', 'true')).toMatchObject({ metrics: { avg: 0 }, bounds: undefined });
  });

  it('leaves out memory inherited from an earlier command', async () => {
    const run = await read(using('big', 9000), using('tiny', 9000), using('similar', 9100), using('bigger', 20_000));
    expect(keysOf(run, 'benchmarks.memory')).toEqual(['big', 'bigger']);
    expect(run.notes).toEqual([expect.stringMatching(/left out for `tiny`, `similar`/)]);
  });

  it('trusts memory once a value falls', async () => {
    const run = await read(using('a', 9000), using('b', 9000), using('c', 100));
    expect(keysOf(run, 'benchmarks.memory')).toEqual(['a', 'b', 'c']);
  });

  it('takes a memory of zero as not measured', async () => {
    expect(await read(using('a', 0), using('b', 0))).toMatchObject({
      notes: [],
      tables: [{ section: 'benchmarks.timing' }],
    });
  });

  it.each([
    ['target/debug/app', 1],
    ['cargo run --bin app', 1],
    ['cargo run --release', 0],
  ])('warns of a debug build in %s', async (command, notes) => {
    expect((await read(hyperfineCommand(command))).notes).toHaveLength(notes);
  });

  it('refuses a later version', async () => {
    await expect(readRun({ ...hyperfine2([{ command: 'a' }]), schema_version: 3 })).rejects.toThrow(/schema_version/);
  });
});
