import { shown } from '../../common/wording';
import { dimensionOf } from '../../results/dimension';
import { at, numberOf, textOf } from '../../results/input/json';
import type { Case, Reading } from '../../results/reading';
import { namedCases } from '../../results/reading';

/** Rates that are not converted, such as `req/min`, `ops per second`, `fps` or `Mbps`. A drop is still worse. */
const OTHER_RATE =
  /(\/ ?|\bper[ _-]|_per_)([mnu\u00b5\u03bc]?s|(milli|micro|nano)?sec(ond)?s?|min(ute)?s?|h|hr|hours?|days?)$|^([rqtfi]p[sm]|[kmgt]?i?(bps|hz|iops|flops))$/i;
const COUNT = /^(count|calls?|allocs?|allocations?|instructions?|cycles?|requests?|ops?|errors?|items?)$/i;

export function readCustom(json: unknown): Reading {
  return { format: 'custom', ...namedCases(json, 'readings', readCase) };
}

function readCase(item: unknown): Case | undefined {
  const key = textOf(at(item, 'name'));
  if (!key) return undefined;
  const stated = at(item, 'unit') ?? '';
  if (typeof stated !== 'string') return { key, sections: {}, failure: 'has a `unit` that is not text' };
  const { unit, scale, basis } = dimensionOf(stated.trim());
  const isRate = unit === 'rate' || unit === 'throughput' || OTHER_RATE.test(stated.trim());
  const worse = isRate && unit === 'number' ? 'down' : undefined;
  const value = numberOf((numberOf(at(item, 'value')) ?? Number.NaN) * scale);
  if (value === undefined)
    return { key, sections: {}, failure: 'needs a `value` that is a JSON number, without quotes' };
  if (value < 0 && (isRate || unit === 'duration' || unit === 'bytes' || COUNT.test(stated.trim())))
    return {
      key,
      sections: {},
      failure: `is negative, which no reading in ${shown(stated)} can be, so check the script that wrote it`,
    };
  return { key, sections: { 'custom.reading': { metrics: { value }, unit, basis, worse } } };
}
