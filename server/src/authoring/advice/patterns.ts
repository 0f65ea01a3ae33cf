import { shown } from '../../common/wording';
import { closestSlips } from '../../policy/check/spelling';
import type { Editable } from '../../policy/edits';
import { replacement } from '../../policy/edits/change';
import { removeItems } from '../../policy/edits/remove';
import type { Fix } from '../../policy/fixes';
import { compilePattern, matches } from '../../policy/pattern';
import { nodeAt } from '../../policy/toml/tree';
import { writeString } from '../../policy/toml/write';
import type { Comparison } from '../../results/comparison';
import { knownEntries } from '../completion/known-entries';
import { listsEverything, matchesAny, patternsOf, sectionsIn, type WrittenPattern } from '../evidence';
import type { AdviceRule, Hint } from './rule';

// Linux cuts a thread's name to this many bytes.
const THREAD_NAME_BYTES = 15;
const NAMES_OFFERED = 3;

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
    [head, ...baselines].some(({ notices }) =>
      notices.some(
        ({ resource, subject = '' }) => resource === pattern.resource.name && matches(pattern.value, subject),
      ),
    );
  return (
    results.some((comparison) => sectionsIn(comparison, pattern).length > 0) &&
    results.every((each) => listsEverything(each, pattern) && !matchesAny(each, pattern) && !excuses(each))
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
  const widened = guesses.filter(
    (guess) => guess !== '*' && results.some((each) => matchesAny(each, { ...pattern, value: guess })),
  );
  return [...new Set(widened.length > 0 ? widened : respellings(pattern, results))].map((guess) => ({
    title: `Change to ${shown(guess)}`,
    edits: [replacement(span, writeString(guess))],
  }));
}

/** The real names or modules that are nearest to a misspelt one. A name without its module is held against their ends. */
function respellings(pattern: WrittenPattern, results: readonly Comparison[]): string[] {
  const { value } = pattern;
  // One slip leaves half of the name as it should be.
  const literal = value.replace(/\*$/, '').toLowerCase();
  const halves = [literal.slice(0, literal.length / 2), literal.slice(literal.length / 2 + 1)];
  const names = results.flatMap((comparison) => {
    const { entries, modules } = knownEntries(comparison, pattern, (key) => halves.some((half) => key.includes(half)));
    return (value.endsWith('*') && !pattern.resource.composite ? modules : entries).map((offer) => offer.pattern);
  });
  const whole = closestSlips(value, names);
  if (whole.length > 0 || value.endsWith('*')) return whole.slice(0, NAMES_OFFERED);
  const lastPart = (name: string) => name.slice(name.lastIndexOf(':') + 1);
  const ends = new Set(closestSlips(lastPart(value), names.map(lastPart)));
  return names.filter((name) => ends.has(lastPart(name))).slice(0, NAMES_OFFERED);
}

export const coveredPattern: AdviceRule = {
  code: 'covered-pattern',
  description:
    "Another pattern in the same list, or in the resource's list, already matches everything that this one could.",
  check(policy) {
    // Matching a pattern's own text decides it, because only a `*` can match a `*`.
    const patterns = patternsOf(policy)
      .filter(
        ({ key, override }) =>
          (key === 'ignore' && override === undefined) || key === 'higher_is_better' || key === 'lower_is_better',
      )
      .map((pattern) => ({ pattern, covers: compilePattern(pattern.value) }));
    return patterns.flatMap(({ pattern, covers }, index): Hint[] => {
      const wider = patterns.find(({ pattern: other, covers: otherCovers }, otherIndex) => {
        const sameList = other.section === pattern.section;
        const reaches =
          other.key === pattern.key && other.resource === pattern.resource && (sameList || !other.section);
        // Of two that cover each other, the first is needed.
        return reaches && otherCovers(pattern.value) && (!sameList || otherIndex < index || !covers(other.value));
      })?.pattern;
      if (!wider) return [];
      const message = `${shown(pattern.value)} is already covered by ${shown(wider.value)} on line ${wider.span.line}`;
      return [{ span: pattern.span, message, fixes: (file) => removePattern(file, pattern) }];
    });
  },
};

export const unreachableOverride: AdviceRule = {
  code: 'unreachable-override',
  description:
    'An earlier override already matches everything that this one could, and only the first that matches applies.',
  check(policy) {
    const patterns = patternsOf(policy).filter(({ key, override }) => key === 'match' && override !== undefined);
    return patterns.flatMap(({ resource, value, span }, index): Hint[] => {
      const wider = patterns
        .slice(0, index)
        .find((other) => other.resource === resource && matches(other.value, value));
      if (!wider) return [];
      const message = `this override never applies, because ${shown(wider.value)} on line ${wider.span.line} matches first; move it above that one`;
      return [{ span, message }];
    });
  },
};

/** Goes by position, so that the twin of a repeated pattern stays. A budget's pattern is in no list. */
function removePattern(file: Editable, { resource, section, key, span, override }: WrittenPattern): Fix[] {
  const within = override === undefined ? [] : ['overrides', override];
  const list = nodeAt(file.tree, [resource.name, ...within, ...(section ? [section.family] : []), key]);
  if (list?.kind !== 'array') return [];
  const index = list.items.findIndex((item) => item.span.start === span.start);
  return [{ title: `Remove it from ${key}`, edits: removeItems(file, list, [index]) }];
}
