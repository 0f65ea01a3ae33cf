import { SECOND } from '../../results/amounts';
import { at, countOf, textOf } from '../../results/input/json';
import type { Case, Reading } from '../../results/reading';
import { namedCases } from '../../results/reading';
import { studentBounds, timedCase } from '../../results/timing';

export function readPytestBenchmark(json: unknown): Reading {
  const machine = (...path: string[]) => textOf(at(json, 'machine_info', ...path));
  const commit = textOf(at(json, 'commit_info', 'id'));
  return {
    format: 'pytest-benchmark',
    ...namedCases(at(json, 'benchmarks'), 'benchmarks', readCase),
    conditions: {
      cpu: machine('cpu', 'brand_raw') ?? machine('cpu', 'brand'),
      cores: countOf(at(json, 'machine_info', 'cpu', 'count')),
      os: machine('system'),
      architecture: machine('machine'),
      runtime: [machine('python_implementation'), machine('python_version')].filter(Boolean).join(' ') || undefined,
      toolVersion: textOf(at(json, 'version')),
    },
    // Outside a repository the id is a word such as `unversioned`.
    commit: commit && /^[\da-f]{7,64}$/.test(commit) ? commit : undefined,
    createdAt: textOf(at(json, 'datetime')),
  };
}

function readCase(item: unknown): Case | undefined {
  const key = textOf(at(item, 'fullname'));
  if (!key) return undefined;
  const stat = (name: string) => at(item, 'stats', name);
  const stated = {
    scale: SECOND,
    mean: stat('mean'),
    count: stat('rounds'),
    bounds: studentBounds(stat('mean'), stat('stddev'), stat('rounds')),
    samples: stat('data'),
    more: { min: stat('min'), max: stat('max'), p50: stat('median') },
  };
  // The id in brackets is stable, whereas `params` can hold memory addresses.
  const bracket = key.indexOf('[', key.indexOf('::'));
  const parameters = bracket < 0 ? undefined : key.slice(bracket + 1, -1);
  return { key, ...timedCase(stated, { origin: { kind: 'python', nodeId: key }, parameters }) };
}
