import { InputError } from '../common/input-error';
import { type Notice, note } from '../common/notice';
import { someOf } from '../common/wording';
import type { Conditions, Entry } from './model';

/** What one file of another tool says. The readings of a folder's files are assembled into one run. */
export interface Reading {
  readonly format: string;
  readonly cases: readonly Case[];
  readonly conditions?: Conditions;
  readonly notices?: readonly Notice[];
  /** What is wrong with the file as a whole, each as a cause that follows the file's name. */
  readonly faults?: readonly string[];
  readonly primarySection?: string;
  readonly commit?: string;
  readonly createdAt?: string;
  /** For a tool whose files are repeated runs: turns the cases that share a key into one. */
  readonly mergeRuns?: (key: string, runs: readonly Case[]) => { merged: Case; notices: readonly Notice[] };
}

export type Measured = Omit<Entry, 'key' | 'identities'>;

export interface Case {
  /** Absent when the case is the whole file, which is then known by its place in the folder. */
  readonly key?: string;
  /** Added to the key in brackets, but only where several cases share that key. */
  readonly variant?: string;
  /** What the variant is, without any name that the user gave it, so that a renamed variant is still paired. */
  readonly settings?: string;
  /** Equal in two files only when they are exports of one measurement. */
  readonly fingerprint?: string;
  /** By section id. */
  readonly sections: Readonly<Record<string, Measured | undefined>>;
  /** Why it cannot be trusted, as the rest of a sentence that starts with its key. */
  readonly failure?: string;
}

export interface FileReading {
  readonly path: string;
  readonly label: string;
  readonly reading: Reading;
}

class UnreadFileError extends InputError {
  /** It has digits in it, so it may be the output of a tool that we cannot read. Unknown until it was read whole. */
  holdsFigures = true;
}

/** Well-formed content that is no result, such as a `package.json`. A search for results passes over it. */
export class UnrelatedFileError extends UnreadFileError {}

/** Content that broke before it showed its format. In a folder, only its name can tell whether it was meant as a result. */
export class UnrecognisedFileError extends UnreadFileError {}

/** Plain text, as against JSON that is broken. */
export class UnknownTextError extends UnrecognisedFileError {}

/** A tool's table for people, in place of the file that we read. Its message says how to get that. */
export class ConsoleTableError extends UnrecognisedFileError {}

/** Reads a file's list of cases. An item that gives no name is a fault of the file, and the others are still read. */
export function namedCases(
  list: unknown,
  field: string,
  readCase: (item: unknown, index: number) => Case | undefined,
): Pick<Reading, 'cases' | 'faults'> {
  if (!Array.isArray(list)) throw new InputError(`its ${field} are not a list`);
  const read = list.map((item, index) => readCase(item, index));
  const nameless = read.indexOf(undefined);
  return {
    cases: read.filter((item) => item !== undefined),
    faults: nameless < 0 ? [] : [`item ${nameless + 1} of its ${field} has no name`],
  };
}

/** A skipped case is left out, so it is missing where the other side measured it, and nothing where both skip it. */
export function skippedNotes(keys: readonly string[]): Notice[] {
  return keys.length > 0 ? [note('skipped-case', `Skipped, and so not measured: ${someOf(keys)}.`)] : [];
}

/** The case for a whole load test. Refused connections and error pages are quick, so they must not pass for speed. */
export function wholeLoadTest(
  timing: Measured | undefined,
  flow: Measured | undefined,
): { whole: Case; notices: Notice[] } {
  const errors = flow?.metrics.error_percent;
  if (errors === 100) {
    const failure = 'got no good response, so check that the server was up';
    return { whole: { sections: { 'load.flow': flow }, failure }, notices: [] };
  }
  const share = errors && Number(errors.toPrecision(3));
  const notices = share
    ? [
        note(
          'failed-requests',
          `${share}% of the requests failed, and quick failures can make the latencies look better than they are.`,
        ),
      ]
    : [];
  return { whole: { sections: { 'load.timing': timing, 'load.flow': flow } }, notices };
}

export const NO_REQUESTS: Case = { sections: {}, failure: 'completed no request, so check that the server was up' };
