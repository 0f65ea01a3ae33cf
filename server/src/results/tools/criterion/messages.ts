import { DURATION_UNITS } from '../../../policy/units';
import type { Content } from '../../input/content';
import { at, type JsonObject, textOf } from '../../input/json';
import { CUT_OFF, eachRecord } from '../../input/records';
import type { Case, Reading } from '../../reading';
import { timedCase } from '../timing';
import { identityOf, perIteration } from './case';

/** The output of `cargo criterion --message-format=json`. What the benchmarks themselves print is passed over. */
export async function readCriterionMessages(content: Content): Promise<Reading> {
  const cases: Case[] = [];
  const take = (message: JsonObject) => {
    if (message.reason !== 'benchmark-complete') return true;
    const key = textOf(message.id);
    if (key) cases.push(readCase(key, message));
    return key !== undefined;
  };
  const { fault, isCutOff } = await eachRecord(content, take, { skipsText: true });
  const faults = [...(fault ? [fault] : []), ...(isCutOff ? [CUT_OFF] : [])];
  return { tool: 'criterion', format: 'cargo-criterion', cases, faults };
}

function readCase(key: string, message: JsonObject): Case {
  const scale = DURATION_UNITS.get(textOf(message.unit) ?? '');
  if (!scale) return { key, sections: {}, failure: 'is not measured in a unit of time' };
  const [group, ...rest] = key.split('/');
  const stated = {
    scale,
    mean: at(message.mean, 'estimate'),
    bounds: [at(message.mean, 'lower_bound'), at(message.mean, 'upper_bound')] as const,
    samples:
      message.measured_values === undefined
        ? undefined
        : perIteration(message.measured_values, message.iteration_count),
    more: { p50: at(message.median, 'estimate') },
  };
  return { key, ...timedCase(stated, identityOf(group, rest[0], rest.slice(1).join('/') || undefined)) };
}
