import type { Comparison } from '../../results/comparison';
import { at, isObject } from '../../results/input/json';

/** Whether it is the output of `hotpath cloud diff` or of our own `compare`. */
export function isComparisonBody(json: unknown): boolean {
  const result = at(json, 'result');
  return (
    isObject(result) &&
    (isObject(at(json, 'verdict')) || ('status' in result && ('sections' in result || isObject(at(json, 'head')))))
  );
}

export async function readComparisonBody(json: unknown): Promise<Comparison> {
  const { readBody } = await import('./read');
  return readBody(json);
}
