import { note } from '../../common/notice';
import { someOf } from '../../common/wording';
import { amountOf, at, listOf, textOf } from '../../results/input/json';
import { type Case, namedCases, type Reading } from '../../results/reading';

export function readSizeLimit(json: unknown): Reading {
  const over = listOf(json).flatMap((item) => (at(item, 'passed') === false ? (textOf(at(item, 'name')) ?? []) : []));
  return {
    format: 'size-limit',
    ...namedCases(json, 'bundles', readCase),
    notices: over.length > 0 ? [note('own-threshold', `size-limit's own limit was crossed by ${someOf(over)}.`)] : [],
  };
}

function readCase(item: unknown): Case | undefined {
  const key = textOf(at(item, 'name'));
  if (!key) return undefined;
  const size = amountOf(at(item, 'size'));
  if (size) return { key, sections: { 'bundles.size': { metrics: { size } } } };
  // A path that matches no file has a size of 0, which would be the best of improvements.
  const failure =
    size === 0
      ? 'has a size of 0, so check that it was built and that its path matches'
      : 'has no `size` that is a plain number';
  return { key, sections: {}, failure };
}
