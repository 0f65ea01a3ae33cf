import { shown } from '../../common/wording';
import { DURATION_UNITS } from '../../policy/units';
import { amountsOf, SECOND } from '../../results/amounts';
import { amountOf, at, countOf, listOf, membersOf, numberOf, textOf } from '../../results/input/json';
import { type Case, type Measured, namedCases, type Reading } from '../../results/reading';
import { type Identity, timedCase } from '../../results/timing';

const TIME_UNITS = new Map([...DURATION_UNITS, ['min', 60 * SECOND], ['hr', 3600 * SECOND], ['day', 86_400 * SECOND]]);

export function readJmh(json: unknown): Reading {
  const stated = (field: string) => textOf(at(json, 0, field));
  return {
    format: 'jmh',
    ...namedCases(json, 'benchmarks', readCase),
    conditions: {
      runtime: [stated('vmName'), stated('jdkVersion')].filter(Boolean).join(' ') || undefined,
      toolVersion: stated('jmhVersion'),
    },
  };
}

function readCase(item: unknown): Case | undefined {
  const benchmark = textOf(at(item, 'benchmark'));
  if (!benchmark) return undefined;
  const pairs = membersOf(at(item, 'params')).map(
    ([name, value]) => `${name}=${textOf(value) ?? numberOf(value) ?? ''}`,
  );
  const parameters = pairs.sort().join(', ') || undefined;
  const mode = textOf(at(item, 'mode'));
  const key = `${benchmark}${parameters ? `(${parameters})` : ''}${mode ? ` [${mode}]` : ''}`;
  // `Threads.MAX` follows the machine, so the number is in a key only where nothing else tells two rows apart.
  const threads = countOf(at(item, 'threads')) ?? 1;
  const identity = { origin: { kind: 'jmh', benchmark }, parameters, boundsOptional: true };
  const { sections, failure } = timingOf(at(item, 'primaryMetric'), identity);
  const alloc = failure ? undefined : allocationOf(item, identity);
  return { key, variant: `threads=${threads}`, failure, sections: { ...sections, 'benchmarks.alloc': alloc } };
}

/** The unit tells a rate from a time. Other writers of this format get the mode wrong. */
function timingOf(metric: unknown, identity: Identity): Pick<Case, 'sections' | 'failure'> {
  const unit = textOf(at(metric, 'scoreUnit')) ?? '';
  const [, perOperation, operationsPer] = /^(?:(.+)\/op|ops\/(.+))$/.exec(unit) ?? [];
  const scale = TIME_UNITS.get(perOperation ?? operationsPer ?? '');
  if (!scale) return { sections: {}, failure: `is measured in ${shown(unit)}, which is neither a time nor a rate` };

  const timeOf = (value: unknown) => (operationsPer ? 1 / (numberOf(value) ?? Number.NaN) : value);
  const [low, high] = listOf(at(metric, 'scoreConfidence')).map(timeOf);
  // With fewer than three iterations the error is "NaN", and the interval may just repeat the score.
  const hasBounds = amountOf(at(metric, 'scoreError')) !== undefined;
  const raw = at(metric, 'rawData');
  const stated = {
    scale,
    mean: timeOf(at(metric, 'score')),
    bounds: hasBounds ? (operationsPer ? ([high, low] as const) : ([low, high] as const)) : undefined,
    ...(raw === undefined && perOperation ? sampledCalls(metric) : { samples: listOf(raw).flat().map(timeOf) }),
  };
  return timedCase(stated, identity);
}

/** The `sample` mode times single calls, and keeps a histogram in place of the samples. */
function sampledCalls(metric: unknown): { count?: number; more: Record<string, unknown> } {
  const bins = listOf(at(metric, 'rawDataHistogram')).flat(2);
  const count = bins.reduce<number>((sum, bin) => sum + (countOf(at(bin, 1)) ?? Number.NaN), 0);
  const more = membersOf(at(metric, 'scorePercentiles')).flatMap(([percentile, value]) => {
    const rank = Number(percentile);
    return Number.isNaN(rank) ? [] : [[rank === 0 ? 'min' : rank === 100 ? 'max' : `p${rank}`, value]];
  });
  return { count: count || undefined, more: Object.fromEntries(more) };
}

function allocationOf(item: unknown, identity: Identity): Measured | undefined {
  const metrics = membersOf(at(item, 'secondaryMetrics'));
  // Old versions start the name with a middle dot, which a wrong encoding turns into anything.
  const [, metric] = metrics.find(([name]) => name.endsWith('gc.alloc.rate.norm')) ?? [];
  if (metric === undefined) return undefined;
  const bytes = amountOf(at(metric, 'score'));
  // JMH's own allocations are spread over the operations, so code that allocates nothing scores 0.001 or 0.003.
  return { ...identity, ...amountsOf({ avg: bytes === undefined ? null : bytes < 0.5 ? 0 : bytes }) };
}
