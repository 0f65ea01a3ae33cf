import { amountOf } from './input/json';

export const MILLISECOND = 1e6;
export const SECOND = 1e9;

/** Sorts stated values into metrics and those that make no sense. What is undefined was not stated. */
export function amountsOf(
  stated: Readonly<Record<string, unknown>>,
  scale = 1,
): { metrics: Record<string, number>; unreadable?: string[] } {
  const metrics: Record<string, number> = {};
  const unreadable: string[] = [];
  for (const [name, value] of Object.entries(stated)) {
    const amount = amountOf(value, scale);
    if (amount !== undefined) metrics[name] = amount;
    else if (value !== undefined) unreadable.push(name);
  }
  return unreadable.length > 0 ? { metrics, unreadable } : { metrics };
}

/** All of a list's values, or nothing if one makes no sense: the rest would give wrong percentiles. */
export function allAmountsOf(values: unknown, scale = 1): number[] | undefined {
  if (!Array.isArray(values) || values.length === 0) return undefined;
  const amounts = values.map((value) => amountOf(value, scale));
  return amounts.every((amount) => amount !== undefined) ? amounts : undefined;
}
