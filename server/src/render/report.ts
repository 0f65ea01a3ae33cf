import type { BudgetCheck, JudgedRow, JudgedSection, Judgement } from '../judge/model';
import { notableRows } from '../judge/section';
import type { Span } from '../policy/model';
import type { Recorded } from '../results/comparison';
import type { Target } from '../source/target';
import type { Causes } from './causes';
import { BY_SEVERITY } from './describe';

/** A place in a file, 1-based, with forward slashes. */
export interface FilePlace {
  readonly file: string;
  readonly line: number;
  readonly column?: number;
  /** The column after the last character, on the same line. */
  readonly endColumn?: number;
}

/** A judgement with all that the output formats need to present it. */
export interface Report {
  readonly judgement: Judgement;
  readonly benchmark: string;
  /** What was judged: baselines first, head last. */
  readonly files: readonly string[];
  /** What the policy is called. */
  readonly policyLabel?: string;
  /** Its path, when it is a file. */
  readonly policyFile?: string;
  readonly rows: Recorded['rows'];
  readonly precise: boolean;
  readonly causes?: Causes;
  readonly placeOf?: (subject: Target) => FilePlace | undefined;
}

/** The rows that a filter keeps, as hotpath's does. */
export function listedRows(section: JudgedSection, rows: Report['rows']): readonly JudgedRow[] {
  if (rows === 'all') return section.rows;
  return section.rules.judged.value || rows === 'advisory' ? notableRows(section) : [];
}

export function listedChecks({ judgement, rows }: Report): readonly BudgetCheck[] {
  return judgement.budgets.checks.filter((check) => rows === 'all' || check.broken);
}

/** The worst first, and within an outcome the largest change. */
export function worstFirst(rows: readonly JudgedRow[]): JudgedRow[] {
  const rank = ({ outcome }: JudgedRow) => BY_SEVERITY.indexOf(outcome);
  return rows.toSorted((a, b) => rank(a) - rank(b) || Math.abs(b.change ?? 0) - Math.abs(a.change ?? 0));
}

/** The tag that hotpath gives a blocking finding. */
export function blockingTag({ policy, check }: Judgement, blocking: boolean): string | undefined {
  if (!blocking || policy?.prCheck.value === 'off') return undefined;
  return check === 'failure' ? 'fails the check' : 'would fail the check';
}

export function placeText(place: FilePlace | undefined): string {
  return place ? `${place.file}${place.line > 0 ? `:${place.line}` : ''}` : '';
}

/** Where a finding with no source lands: on the policy's line. */
export function policyPlace({ policyFile, judgement }: Report, span: Span | undefined): FilePlace | undefined {
  if (policyFile === undefined) return undefined;
  const line = span?.line ?? 1;
  const text = judgement.policy?.text.split(/\r?\n/, line).at(-1) ?? '';
  return { file: policyFile, line, endColumn: text.length + 1 };
}

export function thresholdSpan({ rules }: JudgedRow): Span | undefined {
  return rules.minPercentChange.span ?? rules.span;
}
