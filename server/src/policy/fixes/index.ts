import { shown } from '../../common/wording';
import { checkFile, type ParsedFile } from '../check/file';
import { applyChanges, changeBetween, type TextChange } from '../edits/change';
import type { PolicyProblem, Proposal } from '../problems';
import { codeOf, lineAt, lineEnd, lineStart } from '../toml/lines';
import { proposalsFor } from './proposals';

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextChange[];
  /** It is the only reading of what was written, so an editor may apply it without asking. */
  readonly preferred?: boolean;
}

/** A proposal that was tried, with any further steps that its own line needed. */
interface Attempt {
  readonly steps: readonly Proposal[];
  readonly text: string;
  /** New errors on other lines. A broken statement can hide some, but they may also show a wrong guess. */
  readonly revealed: number;
}

const MOST_STEPS = 6;
const MOST_FIXES = 8;
const LONGEST_TITLE = 80;
/** Bounds the work for one problem, in characters parsed. */
const EFFORT = 500_000;
const UNREADABLE = new Set<PolicyProblem['code']>(['syntax', 'duplicate-key', 'too-deep']);

/**
 * The fixes for one of the file's problems, likeliest first. Each is tried before it is offered, and carried on until
 * its line is valid: `avg = 2kb` needs quotes, and then the unit's right spelling.
 */
export function fixesFor(file: ParsedFile, problem: PolicyProblem): Fix[] {
  const trial = new Trial(file, problem);
  const attempts: Attempt[] = [];
  for (const proposal of proposalsFor(file, problem).toSorted((a, b) => (a.cost ?? 0) - (b.cost ?? 0))) {
    if (attempts.some((found) => found.revealed === 0 && costOf(found) < (proposal.cost ?? 0))) break;
    attempts.push(...trial.attempt(file, [proposal]));
  }
  const fixes = distinct(best(attempts)).slice(0, MOST_FIXES);
  const readings = fixes.filter(({ steps }) => !steps.some(({ lossy }) => lossy));
  return fixes.map((attempt) => ({
    ...asFix(file.text, attempt),
    preferred: readings.length === 1 && attempt === readings[0],
  }));
}

class Trial {
  private effort = EFFORT;
  /** The file's other errors, which are not this fix's business. */
  private readonly others: string[];

  constructor(
    private readonly original: ParsedFile,
    problem: PolicyProblem,
  ) {
    this.others = original.problems.filter((each) => each !== problem).map(({ message }) => message);
  }

  /** Applies the last of the steps to `file`, which the earlier ones led to. */
  attempt(file: ParsedFile, steps: readonly Proposal[]): Attempt[] {
    const step = steps.at(-1);
    if (!step?.edits.length || steps.length > MOST_STEPS || this.effort < 0) return [];
    const text = applyChanges(file.text, step.edits);
    this.effort -= text.length;
    const after = checkFile(text, file.kind);
    const errors = this.newErrors(after);
    if (errors.some(({ code }) => UNREADABLE.has(code))) return [];
    const change = changeBetween(this.original.text, text);
    const [from, to] = [lineStart(text, change.start), lineEnd(text, change.start + change.text.length)];
    const own = errors.find(({ span }) => span && span.start <= to && span.end >= from);
    if (!own) return step.lossy && errors.length > 0 ? [] : [{ steps, text, revealed: errors.length }];
    if (step.lossy) return [];
    return proposalsFor(after, own).flatMap((next) => (next.lossy ? [] : this.attempt(after, [...steps, next])));
  }

  private newErrors({ problems }: ParsedFile): PolicyProblem[] {
    const known = [...this.others];
    return problems.filter(({ severity, message }) => {
      const index = known.indexOf(message);
      if (index >= 0) known.splice(index, 1);
      return severity === 'error' && index < 0;
    });
  }
}

function costOf({ steps }: Attempt): number {
  return steps[0]?.cost ?? 0;
}

/** Those that reveal the fewest errors, and of them the likeliest. Removing a key hides errors, so it sets no standard. */
function best(attempts: readonly Attempt[]): Attempt[] {
  const rank = (attempt: Attempt) => attempt.revealed * 100 + costOf(attempt);
  const isLossy = ({ steps }: Attempt) => steps[0]?.lossy;
  const least = Math.min(...attempts.filter((each) => !isLossy(each)).map(rank));
  return attempts.filter((attempt) => rank(attempt) <= least);
}

function distinct(attempts: readonly Attempt[]): Attempt[] {
  const texts = attempts.map(({ text }) => text.replace(/[ \t]/g, ''));
  return attempts.filter((_, index) => texts.indexOf(texts[index] ?? '') === index);
}

function asFix(original: string, { steps, text }: Attempt): Fix {
  const [first] = steps;
  if (first?.title && steps.length === 1) return { title: first.title, edits: first.edits };
  const change = changeBetween(original, text);
  const removed = original.slice(change.start, change.end);
  const line = codeOf(lineAt(text, change.start)).trim();
  const isOneLine = !`${removed}${change.text}`.includes('\n');
  const title =
    isOneLine && line.length <= LONGEST_TITLE ? `Change to ${shown(line)}` : describe(steps, removed, change.text);
  return { title, edits: [change] };
}

/** For a change that the line it leaves would not show. */
function describe(steps: readonly Proposal[], removed: string, added: string): string {
  const [first, ...rest] = steps.flatMap(({ title }) => title ?? []);
  if (first)
    return [first, ...rest.map((title) => title.replace(/^./, (letter) => letter.toLowerCase()))].join(', and ');
  if (!removed.trim()) return `Add ${shown(added.trim())}`;
  return added.trim() ? `Change ${shown(removed)} to ${shown(added)}` : `Remove ${shown(removed.trim())}`;
}
