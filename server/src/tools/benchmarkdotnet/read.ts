import { groupBy } from '../../common/group-by';
import { amountsOf } from '../../results/amounts';
import { at, countOf, isObject, listOf, membersOf, numberOf, textOf } from '../../results/input/json';
import type { Conditions, Origin } from '../../results/model';
import type { Case, Measured, Reading } from '../../results/reading';
import { namedCases } from '../../results/reading';
import { type Identity, timedCase } from '../../results/timing';

export function readBenchmarkDotNet(json: unknown): Reading {
  const benchmarks = at(json, 'Benchmarks');
  const byName = groupBy(listOf(benchmarks), fullNameOf);
  return {
    format: 'benchmarkdotnet',
    ...namedCases(benchmarks, 'benchmarks', (item) => readCase(item, byName.get(fullNameOf(item))?.length !== 1)),
    conditions: conditionsOf(at(json, 'HostEnvironmentInfo'), listOf(benchmarks).map(jobOf)),
  };
}

function readCase(item: unknown, hasSeveralJobs: boolean): Case | undefined {
  const key = fullNameOf(item);
  if (!key) return undefined;
  const variant = jobOf(item);
  const statistics = at(item, 'Statistics');
  const settings = variant && /^[^=]*\((\w+=.*)\)$/.exec(variant)?.[1];
  // A merged file has a title of its own, but two runs never give the same mean to the last digit.
  const fingerprint = JSON.stringify([key, variant, numberOf(at(statistics, 'Mean'))]);
  if (!isObject(statistics))
    return { key, variant, fingerprint, sections: {}, failure: "failed, so see BenchmarkDotNet's log" };

  // A relative budget must find its partner in the same job.
  const parameters = [textOf(at(item, 'Parameters')), hasSeveralJobs && variant].filter(Boolean).join(' ');
  const identity = { origin: originOf(item), parameters: parameters || undefined };
  const percentiles = membersOf(statistics.Percentiles).filter(([name]) => /^P[1-9]\d$/.test(name));
  const { sections, failure } = timedCase(
    {
      scale: 1,
      mean: statistics.Mean,
      count: statistics.N,
      bounds: [at(statistics, 'ConfidenceInterval', 'Lower'), at(statistics, 'ConfidenceInterval', 'Upper')],
      samples: statistics.OriginalValues,
      more: {
        min: statistics.Min,
        max: statistics.Max,
        ...Object.fromEntries(percentiles.map(([name, value]) => [name.toLowerCase(), value])),
      },
    },
    { ...identity, outliersRemoved: true },
  );
  const alloc = failure ? undefined : allocationOf(item, identity);
  return { key, variant, settings, fingerprint, failure, sections: { ...sections, 'benchmarks.alloc': alloc } };
}

function allocationOf(item: unknown, identity: Identity): Measured | undefined {
  if (at(item, 'Memory', 'TotalOperations') === 0) return undefined;
  const metric = listOf(at(item, 'Metrics')).find((each) => at(each, 'Descriptor', 'Id') === 'Allocated Memory');
  const bytes = at(item, 'Memory', 'BytesAllocatedPerOperation') ?? at(metric, 'Value');
  if (bytes === undefined || bytes === null) return undefined;
  return { ...identity, count: countOf(at(item, 'Statistics', 'N')), ...amountsOf({ avg: bytes }) };
}

/** Very old files state the parts only. */
function fullNameOf(item: unknown): string | undefined {
  const [fullName, namespace, type, method, parameters] = ['FullName', 'Namespace', 'Type', 'Method', 'Parameters'].map(
    (field) => textOf(at(item, field)),
  );
  if (fullName || !type || !method) return fullName;
  return [namespace, type, method].filter(Boolean).join('.') + (parameters ? `(${parameters})` : '');
}

/** The job is only in `DisplayInfo`, which reads `Type.Title: Job(settings) [parameters]`. */
function jobOf(item: unknown): string | undefined {
  const display = textOf(at(item, 'DisplayInfo')) ?? '';
  const titled = `.${textOf(at(item, 'MethodTitle'))}: `;
  const before = display.includes(titled) ? titled : ': ';
  if (!display.includes(before)) return undefined;
  const [job = ''] = display.slice(display.indexOf(before) + before.length).split(' [', 1);
  // The letters of a job that was not given a name can change from run to run.
  return /^Job-[A-Z]{6}$/.test(job) ? 'Job' : job.replace(/^Job-[A-Z]{6}\((.*)\)$/, '$1');
}

function originOf(item: unknown): Origin | undefined {
  const [type, method] = [textOf(at(item, 'Type'))?.split('<', 1)[0], textOf(at(item, 'Method'))];
  return type && method ? { kind: 'csharp', namespace: textOf(at(item, 'Namespace')), type, method } : undefined;
}

function conditionsOf(host: unknown, jobs: readonly (string | undefined)[]): Conditions {
  const text = (...path: string[]) => textOf(at(host, ...path))?.slice(0, 200);
  const configuration = text('Configuration')?.toLowerCase();
  const isDebug = configuration?.includes('debug') || jobs.some((job) => job?.includes('BuildConfiguration=Debug'));
  const attached = at(host, 'HasAttachedDebugger');
  return {
    // The clock speed in the name is measured, so it differs between runs on one machine.
    cpu: (text('ProcessorName') ?? text('ProcessorName', 'Value'))?.replace(/ \d+\.\d+GHz/, ''),
    cores: countOf(at(host, 'LogicalCoreCount')),
    os: text('OsVersion')
      ?.replace(/ [([].*/, '')
      .replace(/^Linux (?=\D)/, '')
      .replace(/(^macOS\D*\d+|\d+\.\d+)\..*/, '$1')
      .replace(/ LTS$/, ''),
    architecture: text('Architecture'),
    runtime: text('RuntimeVersion') ?? text('ClrVersion'),
    build: isDebug ? 'debug' : configuration?.includes('release') ? 'release' : undefined,
    debugger: typeof attached === 'boolean' ? attached : undefined,
    toolVersion: text('BenchmarkDotNetVersion'),
  };
}
