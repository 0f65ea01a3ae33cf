import type { Tool } from '../policy/catalogue';
import type { Conditions, Entry } from './model';

/** What one file of another tool says. The readings of a folder's files are assembled into one run. */
export interface Reading {
  readonly tool: Tool;
  readonly format: string;
  readonly cases: readonly Case[];
  readonly conditions?: Conditions;
  readonly notes?: readonly string[];
  /** What is wrong with the file as a whole, each as a cause that follows the file's name. */
  readonly faults?: readonly string[];
  readonly commit?: string;
  readonly createdAt?: string;
  /** For a tool whose files are repeated runs: turns the cases that share a key into one. */
  readonly mergeRuns?: (key: string, runs: readonly Case[]) => { merged: Case; notes: readonly string[] };
}

export type Measured = Omit<Entry, 'key'>;

export interface Case {
  /** Absent when the case is the whole file, which is then known by its place in the folder. */
  readonly key?: string;
  /** Added to the key in brackets, but only where several cases share that key. */
  readonly variant?: string;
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
