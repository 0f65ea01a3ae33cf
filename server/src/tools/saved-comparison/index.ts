import type { Comparison } from '../../results/comparison';
import { at, isObject } from '../../results/input/json';
import type { Format } from '../tool';

/** The output of `hotpath cloud diff`, or of our own `compare --format json`. */
export const savedComparison: Format<Comparison> = {
  kind: 'json',
  matches(json) {
    const result = at(json, 'result');
    return (
      isObject(result) &&
      (isObject(at(json, 'verdict')) || ('status' in result && ('sections' in result || isObject(at(json, 'head')))))
    );
  },
  read: async (json) => (await import('./read')).readSavedComparison(json),
};
