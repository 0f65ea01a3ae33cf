export interface WarningKind {
  readonly meaning: string;
  readonly remedy: string;
  /** Its key is an entry, so ignoring that entry ends it. */
  readonly onEntry?: boolean;
}

/** Every warning's code, which scripts rely on. After a change, `node scripts/reference.mjs` rewrites the docs. */
export const WARNINGS = {
  // Something got worse, and no rule caught it.
  'unjudged-regression': {
    onEntry: true,
    meaning: 'An entry is at least 3 times worse in a section with `judged = false`.',
    remedy: 'Look at the entry. Judge the section, or ignore the entry if the change is intended.',
  },
  'possible-regression': {
    onEntry: true,
    meaning: 'Without rounds, an entry looks at least 50% worse, but that could be noise.',
    remedy: 'Measure again with more samples, or with `run --rounds auto`.',
  },
  'no-bounds': {
    onEntry: true,
    meaning: 'A time changed by its threshold or more, but the tool gave no confidence bounds, so that could be noise.',
    remedy: 'Measure with `run --rounds auto`, or have the tool repeat the benchmark.',
  },
  'renamed-and-worse': {
    onEntry: true,
    meaning: 'An entry seems to have been renamed, and is worse under its new name.',
    remedy: 'Look at the new entry. To have it judged, make the rename in a change of its own.',
  },
  'large-new-entry': {
    onEntry: true,
    meaning: 'A new entry costs at least twice as much as everything in the baseline together.',
    remedy: 'Look at the entry. Ignore it if the cost is intended.',
  },
  'new-allocations': {
    onEntry: true,
    meaning: 'A benchmark allocates, and the baseline timed it but shows no allocations for it.',
    remedy: 'Look at the benchmark, unless the change only began to count allocations.',
  },
  'more-calls': {
    onEntry: true,
    meaning: 'An entry is called so much more often that its total has tripled, and only its cost per call is judged.',
    remedy: 'Look at its callers. Add `total` to `metrics` to judge the number of calls too.',
  },
  'truncated-list': {
    meaning: 'A report lists only its top rows, and an entry that matters may be among the others.',
    remedy: 'Measure both sides with `HOTPATH_LIMIT=0`.',
  },
  timeouts: {
    meaning: 'wrk or wrk2 counted timeouts that its latencies may leave out.',
    remedy: 'Raise `--timeout`, or look for stalls in the server.',
  },
  'uneven-runs': {
    onEntry: true,
    meaning: 'Some runs of a scenario were much worse than the median that is judged.',
    remedy: 'Judge a tail percentile too, or find what disturbed those runs.',
  },

  // Little or nothing could have failed.
  'nothing-could-fail': {
    meaning: 'No section is judged and no budget was checked, or a judged section has no entry left to judge.',
    remedy: 'Judge a section, add a budget, or loosen the setting that the message names.',
  },
  'not-compared': {
    meaning: 'A section or metric that the policy names could not be compared.',
    remedy: 'Measure it on both sides in the same way, or take it out of the policy.',
  },
  'too-short': {
    meaning:
      "A time is too short for its tool's clock: one tick is twice the threshold, so a regression could be missed.",
    remedy: 'Give the command more work, use a finer tool, or set `min_change` to one tick.',
  },
  'budget-not-checked': {
    meaning: "A budget's limit could not be checked, or the value is too close to it to be sure.",
    remedy: 'Measure the metric that the budget limits, with exact values and no row limit.',
  },
  'no-baseline': {
    meaning: 'There is no baseline, so only budgets were checked.',
    remedy: 'Measure both sides with `run`, pass `--base`, or save a baseline.',
  },
  'new-benchmark': {
    meaning: 'The benchmark does not exist at the baseline commit, so head was measured alone.',
    remedy: 'Nothing. It is compared once it is merged.',
  },
  'one-benchmark': {
    meaning: '`run --only` measured one benchmark of a source file, and nothing else of the suite.',
    remedy: 'Run the whole suite before you rely on the verdict.',
  },
  'same-results': {
    meaning: 'Head and a baseline are the same measurement.',
    remedy: 'Measure each side on its own code.',
  },
  'same-code': {
    meaning: 'Both sides of `run` ran, or may have run, the same code.',
    remedy: 'Change some code, choose another `--against`, or build each side in `prepare`.',
  },

  // The sides are not alike.
  'unlike-work': {
    meaning: 'The sides come from different programs or workloads, or only one of them tracked allocations.',
    remedy: 'Measure the same program in the same way on both sides.',
  },
  'unlike-conditions': {
    meaning: 'Times are judged, and the sides were measured on different CPUs or operating systems.',
    remedy: 'Measure both sides on one machine.',
  },
  'different-dependencies': {
    meaning: 'The sides may have been built with different versions of their dependencies.',
    remedy: 'Commit the lockfile.',
  },

  // Other results or rules may have been meant.
  'stale-results': {
    meaning: 'The code has changed since it was measured, or there are newer results than those that were judged.',
    remedy: 'Measure again, or remove the old results.',
  },
  'cut-off': {
    meaning: "A tool's output lacks its closing line, so its last benchmarks may be missing.",
    remedy: 'Check that the run finished, and keep all of its output.',
  },
  'passed-over': {
    meaning: 'A file or case looks like results or rules, but was not used.',
    remedy: 'The message says how to have it used. If it is not needed, move or delete it.',
  },
  'rules-changed': {
    meaning:
      'This branch changes the policy, and the old policy would have flagged something that the new one does not.',
    remedy: 'Review the change to the rules. In CI, judge with `--policy-from`.',
  },
  'last-valid-policy': {
    meaning: 'The policy has errors, so the editor judges by its last valid version.',
    remedy: 'Fix the errors.',
  },
  'new-policy': {
    meaning: "The commit given to `--policy-from` has no policy, so head's was used.",
    remedy: 'Review the new policy.',
  },

  // Rounds ran out before the answer was clear.
  'few-rounds': {
    meaning: 'Fewer than 4 rounds were measured.',
    remedy: 'Allow more rounds, or more time.',
  },
  'open-row': {
    onEntry: true,
    meaning: 'The rounds neither confirm a regression of an entry nor rule it out.',
    remedy: 'Allow more rounds, or measure on a quieter machine.',
  },
  'slow-tail': {
    onEntry: true,
    meaning: "An entry's mean rose although its typical time did not.",
    remedy: 'Look for rare slow calls, and judge a tail percentile.',
  },

  // Only `self-test` gives these.
  'check-cannot-fail': {
    meaning: '`self-test` found that the rules catch regressions, but that none would fail the pull request check.',
    remedy: 'Set `pr_check = "fail"`, and `fail_check = true` on a section.',
  },
  'check-sees-little': {
    meaning: '`self-test` found that a typical entry must double, or more, before the section flags it.',
    remedy: 'Take more samples, measure on a quieter machine, or lower the threshold.',
  },

  // Only `history` gives these.
  'shared-change': {
    meaning:
      'Most series changed at one commit, perhaps because the machine did, and the verdict depends on that change.',
    remedy: 'Run `bisect` across it to see whether the code caused it. To accept it, give `--since` a later commit.',
  },
  'new-machine': {
    meaning:
      'A series got worse by its threshold when it moved to a new machine, and no commit was measured on both machines.',
    remedy: 'Run `bisect` across the move to tell the code from the machine. Move `--since` past it to accept it.',
  },
  'unconfirmed-change': {
    meaning: "A series' latest value is worse by its threshold, but too few commits have followed to call it a step.",
    remedy: 'Wait for the next commits, or run `bisect`.',
  },
  'short-history': {
    meaning: 'The history has fewer than 6 commits, which is too few to find a step.',
    remedy: 'Keep recording, or import earlier results.',
  },
  'damaged-history': {
    meaning: 'A file of the history cannot be read, so it is left out.',
    remedy: 'Delete it, or restore it with `history pull`.',
  },
} as const satisfies Record<string, WarningKind>;

export type WarningCode = keyof typeof WARNINGS;

/** A saved comparison may hold a code from a later version. */
export function findWarning(code: string): WarningKind | undefined {
  return Object.entries<WarningKind>(WARNINGS).find(([known]) => known === code)?.[1];
}
