import { expect, test } from 'vitest';
import { FORMAT_VERSION } from '../../../server/src/results/stored/version';
import { sharedSuggestions } from '../../../server/src/tuning/suggestion';
import { judgedRuns, policyOf, runOf, timed } from '../../support/judging';

const run = runOf('criterion', { 'benchmarks.timing': [timed('a', 100)] });

/** The thresholds that are suggested for a gate, given the noise of those of its benchmarks that were calibrated. */
function suggested(current: number, noises: Record<string, number>, loaded = Object.keys(noises)): number[] {
  const policy = policyOf(`[benchmarks.timing]\nmin_percent_change = ${current}`, 'gate');
  const calibrations = Object.entries(noises).map(([benchmark, noise]) => ({
    version: FORMAT_VERSION as typeof FORMAT_VERSION,
    benchmark,
    policy: 'hotpath/gate.toml',
    machine: '',
    date: '2026-01-01',
    runs: 5,
    sections: [
      { section: 'benchmarks.timing', entries: 1, noisiest: [{ key: 'a', metric: 'avg', noise, threshold: noise }] },
    ],
  }));
  const benchmarks = loaded.map((name) => ({ name, judgement: judgedRuns(policy, run, run) }));
  return sharedSuggestions(policy, calibrations, benchmarks).map(({ threshold }) => threshold);
}

test('a shared gate gets the suggestion of its noisiest benchmark, up or down', () => {
  expect(suggested(5, { quiet: 8, noisy: 30 })).toEqual([30]);
  // A lower threshold keeps a margin above the noise.
  expect(suggested(50, { quiet: 8, noisy: 30 })).toEqual([45]);
  expect(suggested(45, { quiet: 8, noisy: 30 })).toEqual([]);
});

test('also when only the quiet one has results', () => {
  expect(suggested(20, { quiet: 8, noisy: 30 }, ['quiet'])).toEqual([30]);
});

test('it is never lowered while one of them is not calibrated', () => {
  expect(suggested(50, { quiet: 8 })).toEqual([12]);
  expect(suggested(50, { quiet: 8 }, ['quiet', 'other'])).toEqual([]);
});
