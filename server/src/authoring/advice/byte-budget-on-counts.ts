import { findMetric } from '../../policy/catalogue';
import { unitIn } from '../../results/metric-value';
import type { AdviceRule, Hint } from './rule';

export const byteBudgetOnCounts: AdviceRule = {
  code: 'byte-budget-on-counts',
  description: 'A budget limits bytes, but the results count allocations, so the limit is not checked.',
  check: ({ budgets }, results) =>
    budgets
      .flatMap(({ limits }) => limits)
      .flatMap(({ section, metric: name, limit: { value, span } }): Hint[] => {
        const metric = findMetric(section, name);
        const tables = results.flatMap(({ head }) => head.tables.filter((table) => table.section === section.id));
        if (!span || metric?.unit !== 'bytes' || value.unit === 'percent' || tables.length === 0) return [];
        if (tables.some((table) => unitIn(metric, table) === 'bytes')) return [];
        const message =
          'this limit is in bytes, but the results count allocations; measure without `HOTPATH_ALLOC_METRIC=count` to check it';
        return [{ span, message }];
      }),
};
