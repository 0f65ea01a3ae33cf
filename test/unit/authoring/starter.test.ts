import { expect, it } from 'vitest';
import { starterText } from '../../../server/src/authoring/starter';
import { judge } from '../../../server/src/judge/judge';
import { type Dialect, resourceOf, SECTIONS } from '../../../server/src/policy/catalogue';
import { parsePolicy } from '../../../server/src/policy/parse';
import type { Comparison } from '../../../server/src/results/comparison';
import { toolsMeasuring } from '../../../server/src/tools/registry';
import { comparisonOf } from '../answers/runs';

function starter(dialect: Dialect, comparison?: Comparison) {
  const text = starterText(dialect, comparison);
  const withExample = parsePolicy(text.replace(/^# (?=\[\[|match|\w+ = \{)/gm, ''), { dialect });
  expect(withExample.problems).toEqual([]);
  expect(withExample.policy?.budgets).toHaveLength(1);
  return parsePolicy(text, { dialect }).policy;
}

const summary = (dialect: Dialect, comparison?: Comparison) =>
  starter(dialect, comparison)?.sections.map(({ spec, judged, failCheck }) => [spec.id, judged.value, failCheck.value]);

it('judges only allocations when there are no results', () => {
  expect(summary('policy')).toEqual([
    ['functions.timing', false, false],
    ['functions.alloc', true, true],
  ]);
  expect(summary('gate')).toContainEqual(['benchmarks.timing', true, true]);
});

it('starts from what was measured, and lets the steady sections decide', () => {
  const rows = { a: [1, 1] } as const;
  expect(
    summary('policy', comparisonOf({ 'functions.icount': rows, 'server.timing': rows, 'threads.alloc': rows })),
  ).toEqual([
    ['functions.icount', true, true],
    ['server.timing', false, false],
  ]);
});

it.each(SECTIONS.filter((section) => !resourceOf(section).byName))('can fail on $id alone', (section) => {
  const [metric = ''] = section.defaults.metrics;
  const falls = section.metrics.some(({ name, worse }) => name === metric && worse === 'down');
  // A starting gate may allow a small absolute change, such as 50 ms for a page.
  const scale = 1e6;
  const measured = (head: number) => {
    const comparison = comparisonOf(
      { [section.id]: { a: [100 * scale, head * scale] } },
      { tool: toolsMeasuring(section)[0]?.name, metric },
    );
    const bounded = (run: Comparison['head']) => run.tables.flatMap(({ entries }) => entries);
    for (const entry of [comparison.head, ...comparison.baselines].flatMap(bounded)) {
      Object.assign(entry, { bounds: { [metric]: [entry.metrics[metric], entry.metrics[metric]] } });
    }
    return comparison;
  };
  const policy = starter(resourceOf(section).dialect, measured(100));
  expect(judge(measured(100), policy).check).toBe('success');
  expect(judge(measured(falls ? 10 : 300), policy)).toMatchObject({ check: 'failure', verdict: { regressions: 1 } });
});
