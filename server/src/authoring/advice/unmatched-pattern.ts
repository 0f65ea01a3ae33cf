import { shown } from '../../common/wording';
import { replacement } from '../../policy/edits/change';
import type { Fix } from '../../policy/fixes';
import { matches } from '../../policy/pattern';
import { writeString } from '../../policy/toml/write';
import type { Comparison } from '../../results/comparison';
import { listsEverything, matchCount, patternsOf, sectionsIn, type WrittenPattern } from '../evidence';
import { removePattern } from './remove-pattern';
import type { AdviceRule, Hint } from './rule';

// Linux cuts a thread's name to this many bytes.
const THREAD_NAME_BYTES = 15;

export const unmatchedPattern: AdviceRule = {
  code: 'unmatched-pattern',
  description: 'A pattern or thread name matches no entry of any benchmark, and the results list every entry.',
  check: (policy, results) =>
    patternsOf(policy)
      .filter((pattern) => isUnused(pattern, results))
      .map(
        (pattern): Hint => ({
          span: pattern.span,
          message: `${shown(pattern.value)} matches no ${pattern.resource.noun} in the results${likelyCause(pattern)}`,
          fixes: (file) => [...nearMisses(pattern, results), ...removePattern(file, pattern)],
        }),
      ),
};

function isUnused(pattern: WrittenPattern, results: readonly Comparison[]): boolean {
  // A case that failed has no entry, and ignoring it is what excuses its problem.
  const excuses = ({ head, baselines }: Comparison) =>
    [head, ...baselines].some(({ problems }) =>
      problems.some(({ resource, key }) => resource === pattern.resource.name && matches(pattern.value, key)),
    );
  return (
    results.some((comparison) => sectionsIn(comparison, pattern).length > 0) &&
    results.every((each) => listsEverything(each, pattern) && matchCount(each, pattern) === 0 && !excuses(each))
  );
}

function likelyCause({ key, value, resource }: WrittenPattern): string {
  if (key === 'names' && value.includes('*')) return '; a name has no wildcards';
  if (key === 'names')
    return value.length > THREAD_NAME_BYTES ? `; Linux keeps ${THREAD_NAME_BYTES} bytes of a name` : '';
  return resource.composite && !value.endsWith('*') ? `; it must cover the whole of ${resource.keyDoc}` : '';
}

/** People write the first part of a composite key, or the end of a name as the terminal shortens it. */
function nearMisses(pattern: WrittenPattern, results: readonly Comparison[]): Fix[] {
  const { key, value, span } = pattern;
  const guesses = key === 'names' ? [value.slice(0, THREAD_NAME_BYTES)] : [`${value}*`, `*${value}`];
  return guesses
    .filter((guess) => guess !== '*' && results.some((each) => matchCount(each, { ...pattern, value: guess }) > 0))
    .map((guess) => ({ title: `Change to ${shown(guess)}`, edits: [replacement(span, writeString(guess))] }));
}
