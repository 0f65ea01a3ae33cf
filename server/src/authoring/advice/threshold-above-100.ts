import { setKey } from '../../policy/edits';
import type { AdviceRule, Hint } from './rule';

export const thresholdAbove100: AdviceRule = {
  code: 'threshold-above-100',
  description: '`min_percent_change` is above 100, which no growth from zero and no drop can cross.',
  check: ({ sections }) =>
    sections.flatMap(({ spec, minPercentChange: { value, span } }): Hint[] => {
      if (!span || value <= 100) return [];
      const message = `no drop and no growth from zero can cross ${value}%, since neither counts as more than 100%`;
      const path = [spec.resource, spec.family, 'min_percent_change'];
      return [{ span, message, fixes: (file) => [{ title: 'Lower it to 100', edits: setKey(file, path, 100) }] }];
    }),
};
