import type { Range } from 'vscode-languageserver';

/** Commands that the server puts in code lenses and actions for our own client. Each takes one argument. */
export const COMMANDS = {
  /** Opens the panel on a benchmark, listing one section's rows if one is given. */
  showSection: 'hotpathLens.showSection',
  /** Shows a place in a policy beside the current editor, so that an edit never leaves a hidden unsaved file. */
  revealPolicy: 'hotpathLens.revealPolicy',
  /** Asks for a reason, sends `hotpathLens/answer` with it, applies the edit and reveals the policy. */
  answerWithReason: 'hotpathLens.answerWithReason',
  /** Bisects between two commits, and then offers to explain the one that it found. */
  findCommit: 'hotpathLens.findCommit',
  /** Profiles both sides, unless that has been done, and goes to the cause. */
  explain: 'hotpathLens.explain',
  /** Measures against the same baseline, and says whether the regression is gone. */
  measureAgain: 'hotpathLens.measureAgain',
  showPanel: 'hotpathLens.showPanel',
  /** Measures one benchmark of a source file alone, against the default branch. */
  compare: 'hotpathLens.compareBenchmark',
  /** Opens a page with the whole verdict on that benchmark. */
  showAnswer: 'hotpathLens.showAnswer',
} as const;

export interface CompareArgument {
  readonly rootUri: string;
  readonly title: string;
  /** What `run --only` takes. */
  readonly only: string;
}

export interface ShowAnswerArgument {
  readonly rootUri: string;
  readonly name: string;
  readonly markdown: string;
}

/** How an action that only goes somewhere works in a client without our commands. */
export const SHOW_DOCUMENT = 'hotpathLens.showDocument';

/** Without an entry, it stands for all the benchmark's regressions. */
export interface RegressionArgument {
  readonly rootUri: string;
  readonly benchmark: string;
  readonly entry?: string;
  readonly section?: string;
  /** Profile now against this very commit, whatever is stored. */
  readonly against?: string;
  /** Profile now, whatever is stored. */
  readonly again?: boolean;
}

export interface ShowSectionArgument {
  readonly benchmarkId: string;
  /** Such as `functions.alloc`. */
  readonly section?: string;
}

export interface RevealPolicyArgument {
  readonly uri: string;
  /** In the text as it is after the edit. */
  readonly range: Range;
}

export interface AnswerWithReasonArgument {
  /** The prompt's title. */
  readonly title: string;
  readonly answer: AnswerRef;
}

/** Names one answer to one row, so that its edit can be worked out later from the policy as it then is. */
export interface AnswerRef {
  readonly benchmarkId: string;
  readonly section: string;
  readonly key: string;
  readonly kind: string;
}

export interface FindCommitArgument {
  readonly rootUri: string;
  readonly benchmark: string;
  readonly entry: string;
  /** The entry is a regression of the latest results, as against a step in the history. */
  readonly regressed: boolean;
  /** Without it, the user is asked. */
  readonly good?: string;
  readonly bad?: string;
}
