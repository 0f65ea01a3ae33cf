import { isBenchmarkName } from '../../common/benchmark-name';
import type { TableSpec, ValueSpec } from './types';
import { oneOf, table } from './values';

export const ROUNDS = { builtInMax: 20, most: 1000 };

const ROUND_COUNT: ValueSpec = { type: 'number', whole: true, min: 1, max: ROUNDS.most };
const PATH: ValueSpec = { type: 'string', role: 'path' };
const COMMAND: ValueSpec = { type: 'strings', role: 'argument', nonEmpty: true };

const service: TableSpec = {
  role: 'service',
  keys: [
    { name: 'command', doc: 'The program and its arguments.', value: COMMAND, required: true },
    {
      name: 'ready_port',
      doc: 'Measuring starts once this port on loopback accepts a connection.',
      value: { type: 'number', whole: true, min: 1, max: 65_535 },
    },
  ],
};

const env: TableSpec = {
  role: 'env',
  keys: [],
  otherKey: (name) => ({ name, doc: 'An environment variable.', value: { type: 'string', role: 'argument' } }),
};

export const benchmarkTable: TableSpec = {
  role: 'benchmark',
  keys: [
    {
      name: 'base',
      doc: "The baseline's results: a path from the root, several paths, or a Criterion baseline's name when `head` is a Criterion folder.",
      value: { type: 'either', options: [PATH, { type: 'strings', role: 'path', nonEmpty: true }] },
    },
    { name: 'head', doc: 'The results to judge: a file or folder, as a path from the root.', value: PATH },
    {
      name: 'command',
      doc: 'The program that measures, and its arguments. No shell is used. `{out}` stands for the folder to write results into.',
      value: COMMAND,
    },
    {
      name: 'exit_codes',
      doc: 'The exit statuses that count as success, for `command` and for the commands that hyperfine times. Without it, only 0 does.',
      value: { type: 'numbers', item: { type: 'number', whole: true, min: 0, max: 2 ** 32 - 1 } },
    },
    {
      name: 'prepare',
      doc: 'A command to run whenever `run` switches between the baseline and the working tree, such as `pip install -e .`.',
      value: COMMAND,
    },
    {
      name: 'build',
      doc: 'A command to run once for the baseline and once for the working tree, such as a compiler. It must change nothing outside their folders.',
      value: COMMAND,
    },
    {
      name: 'profile',
      doc: 'The command that `explain` runs on each side, to write a profile into `{out}`. Rust, Go, Python, Node and C have a default.',
      value: COMMAND,
    },
    {
      name: 'service',
      doc: 'A server to start on each side before measuring, and to stop afterwards.',
      value: { type: 'either', options: [COMMAND, table(service)] },
    },
    { name: 'env', doc: 'Environment variables for the commands.', value: table(env) },
    {
      name: 'harness',
      doc: "The benchmark's own files. They are copied from the working tree over the baseline's, so that both sides run the same benchmark.",
      value: { type: 'strings', role: 'path' },
    },
    {
      name: 'rounds',
      doc: 'Measure both sides this many times, in turns. Without it, `run` measures the baseline, the working tree, and the baseline again.',
      value: { type: 'either', options: [oneOf({ auto: 'Measure until no entry is inconclusive.' }), ROUND_COUNT] },
    },
    {
      name: 'max_rounds',
      doc: 'The most rounds that `auto` measures.',
      value: ROUND_COUNT,
      builtIn: ROUNDS.builtInMax,
    },
    {
      name: 'time_limit',
      doc: 'How long measuring may take. A round that would end later is not started.',
      value: { type: 'time-limit' },
    },
    {
      name: 'measure',
      doc: 'What `run` measures.',
      value: oneOf({
        time: 'Whatever the command itself measures and writes.',
        instructions: 'The instructions that the command executes, counted under Valgrind.',
      }),
      builtIn: 'time',
    },
  ],
};

export const benchmarksTop: TableSpec = {
  role: 'top',
  keys: [],
  otherKey: (name) =>
    isBenchmarkName(name)
      ? { name, doc: 'A benchmark: where its results are, and how to run it.', value: table(benchmarkTable) }
      : undefined,
};
