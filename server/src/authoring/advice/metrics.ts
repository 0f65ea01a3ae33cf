import { codeList } from '../../common/wording';
import { findMetric, type SectionSpec, splitPercentile } from '../../policy/catalogue';
import { replacement } from '../../policy/edits/change';
import { type Policy, type Span, variantsOf } from '../../policy/model';
import { parseTolerant } from '../../policy/tolerant/parse';
import { mentionsIn } from '../../policy/tolerant/tree';
import { spanIn } from '../../policy/toml/lines';
import { writeKey, writeString } from '../../policy/toml/write';
import { type Comparison, isPartial } from '../../results/comparison';
import { metricValue, unitIn } from '../../results/metric-value';
import { measures } from '../../tools/registry';
import { heldPercentiles } from '../completion/metric-names';
import type { AdviceRule, Hint } from './rule';

interface Use {
  readonly section: SectionSpec;
  readonly metric: string;
  /** The metric's name is the last word of that spelling before this ends. */
  readonly near: Span;
  readonly beside: readonly string[];
  readonly write: (metric: string) => string;
}

export const missingPercentile: AdviceRule = {
  code: 'missing-percentile',
  description: 'A section or budget names a percentile that no benchmark recorded.',
  check(policy, results) {
    const hints = percentileUses(policy).flatMap((use) => hintFor(use, policy.text, results));
    // A range is two limits on one name.
    return [...new Map(hints.map((hint) => [hint.span.start, hint])).values()];
  },
};

function percentileUses({ sections, budgets }: Policy): Use[] {
  const listed = sections
    .flatMap(variantsOf)
    .flatMap(({ spec: section, metrics: { value: beside, span: near } }) =>
      near ? beside.map((metric) => ({ section, metric, near, beside, write: writeString })) : [],
    );
  const limited = budgets.flatMap(({ limits }) =>
    limits.flatMap(({ section, metric, limit: { span: near } }) => {
      const beside = limits.filter((other) => other.section === section).map((other) => other.metric);
      return near ? [{ section, metric, near, beside, write: (name: string) => writeKey([name]) }] : [];
    }),
  );
  return [...listed, ...limited].filter(({ metric }) => splitPercentile(metric));
}

function hintFor({ section, metric, near, beside, write }: Use, text: string, results: readonly Comparison[]): Hint[] {
  // A list of findings holds only the cells that crossed.
  if (results.some((comparison) => isPartial(comparison) && measures(comparison.head, section))) return [];
  const measured = results.flatMap(({ sections }) =>
    sections.filter(({ id, head }) => id === section.id && head?.entries.length),
  );
  const held = [...new Set(measured.flatMap((paired) => heldPercentiles(section, paired)))];
  if (measured.length === 0 || held.includes(metric)) return [];
  if (measured.some(({ head }) => head?.entries.some((entry) => metricValue(entry, metric) !== undefined))) return [];

  const span = nameSpan(text, metric, near);
  const others = held.filter((name) => splitPercentile(name)?.prefix === splitPercentile(metric)?.prefix);
  const message = `the results hold no \`${metric}\` for [${section.id}]${others.length > 0 ? `, only ${codeList(others)}` : ''}`;
  const fixes = () =>
    others
      .filter((name) => !beside.includes(name))
      .map((name) => ({ title: `Change to \`${name}\``, edits: [replacement(span, write(name))] }));
  return [{ span, message, fixes }];
}

function nameSpan(text: string, name: string, near: Span): Span {
  const found = mentionsIn(parseTolerant(text)).findLast(({ word }) => word.text === name && word.start < near.end);
  return found ? spanIn(text, found.word.start, found.word.end) : near;
}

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
