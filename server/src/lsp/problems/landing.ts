import { statSync } from 'node:fs';
import type { Range } from 'vscode-languageserver';
import type { Notice } from '../../common/notice';
import type { Policy, Span } from '../../policy/model';
import { FILE_START, Positions } from '../positions';
import type { Benchmark } from '../session';

export interface Spot {
  readonly path: string;
  readonly range: Range;
  readonly positions?: Positions;
}

/** Where something goes that has no place in source: on the policy's line, else on the results' file. */
export class Landing {
  readonly #positions: Positions;
  readonly #rangeOf: (span: Span) => Range;

  constructor(private readonly benchmark: Benchmark) {
    const { parsed, policy } = benchmark.policy ?? {};
    this.#positions = new Positions(parsed?.text ?? '');
    this.#rangeOf = this.#positions.from(policy?.text ?? '');
  }

  /** Nothing when no file holds the policy. A span of several lines is cut to its first. */
  inPolicy(span: Span | undefined): Spot | undefined {
    const { path } = this.benchmark.policy ?? {};
    const positions = this.#positions;
    if (!path) return undefined;
    const { start, end } = span ? this.#rangeOf(span) : positions.firstLine();
    return { path, positions, range: { start, end: end.line > start.line ? positions.lineEnd(start.line) : end } };
  }

  at(span: Span | undefined): Spot {
    return this.inPolicy(span) ?? this.onResults();
  }

  /** An editor cannot open a problem on a folder. */
  onResults(): Spot {
    const path = this.benchmark.files.at(-1) ?? this.benchmark.root;
    const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory();
    return (isFolder ? this.inPolicy(undefined) : undefined) ?? { path, range: FILE_START };
  }
}

/** The line that a problem's subject names: a section, a budget, or else the first table of its resource. */
export function spanOfProblem(
  { sections, budgets, resources }: Policy,
  { subject, resource }: Notice,
): Span | undefined {
  return (
    sections.find(({ spec }) => spec.id === subject)?.span ??
    budgets.find(({ match }) => match.value === subject)?.match.span ??
    sections.find(({ spec }) => spec.resource === resource)?.span ??
    resources.find(({ spec }) => spec.name === resource)?.span
  );
}
