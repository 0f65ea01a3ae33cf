import { shown } from '../../common/wording';
import { checkFile, type ParsedFile } from '../check/file';
import { applyChanges, replacement, type TextChange } from '../edits/change';
import { setKey } from '../edits/keys';
import { removeItems } from '../edits/remove';
import type { PolicyProblem } from '../problems';
import { nodeAt } from '../toml/tree';
import { writeKey, writeString } from '../toml/write';
import { moveKey, removeKey, renameKey } from './keys';
import { syntaxFixes, toArrayOfTables, toSingleTable } from './syntax';

export interface Fix {
  readonly title: string;
  readonly edits: readonly TextChange[];
}

const UNREADABLE = new Set<PolicyProblem['code']>(['syntax', 'duplicate-key', 'too-deep']);

/** The fixes for one of the file's problems, likeliest first. */
export function fixesFor(file: ParsedFile, problem: PolicyProblem): Fix[] {
  // A fix is tried before it is offered, so none can define a key twice or leave its syntax error in place.
  const allowed = unreadable(file) - (UNREADABLE.has(problem.code) ? 1 : 0);
  return candidates(file, problem).filter(
    ({ edits }) => edits.length > 0 && unreadable(checkFile(applyChanges(file.text, edits), file.kind)) <= allowed,
  );
}

function unreadable({ problems }: ParsedFile): number {
  return problems.filter(({ code }) => UNREADABLE.has(code)).length;
}

function candidates(file: ParsedFile, problem: PolicyProblem): Fix[] {
  const { span } = problem;
  if (!span) return [];
  const changeTo = (text: string): Fix => ({ title: `Change to ${shown(text)}`, edits: [replacement(span, text)] });
  if ('replacements' in problem) return problem.replacements.map(changeTo);
  switch (problem.code) {
    case 'syntax':
    case 'duplicate-key':
      return syntaxFixes(file, problem.statement);
    case 'unknown-key':
      return [...renameKey(file, problem.path, problem.suggestion), ...removeKey(file, problem.path)];
    case 'misplaced-key':
      return [...problem.homes.flatMap((home) => moveKey(file, problem.path, home)), ...removeKey(file, problem.path)];
    case 'gate-only':
      return removeKey(file, problem.path);
    case 'unknown-metric': {
      const { path, suggestion } = problem;
      if (typeof path.at(-1) === 'string') return [...renameKey(file, path, suggestion), ...removeKey(file, path)];
      const list = nodeAt(file.tree, path.slice(0, -1));
      const listed = list?.kind === 'array' && list.items.some((item) => 'value' in item && item.value === suggestion);
      return [...(suggestion && !listed ? [changeTo(writeString(suggestion))] : []), ...removeMetric(file, problem)];
    }
    case 'repeated-metric':
      return removeMetric(file, problem);
    case 'single-table':
      return toArrayOfTables(file, problem.path);
    case 'repeated-table':
      return toSingleTable(file, problem.path);
    case 'unjudged-fail-check':
      return [
        { title: 'Set `judged = true`', edits: setKey(file, [...problem.path, 'judged'], true) },
        { title: 'Set `fail_check = false`', edits: [replacement(span, 'false')] },
      ];
    case 'override-without-section':
      return [{ title: `Add \`[${writeKey(problem.path)}]\``, edits: setKey(file, [...problem.path, 'judged'], true) }];
    case 'min-above-max':
      return uncross(file, problem);
    case 'blank':
    case 'too-large':
    case 'encoding':
    case 'toml-version':
    case 'too-deep':
    case 'missing-key':
    case 'too-many':
    case 'too-long':
    case 'bad-name':
    case 'undocumented-budget':
      return [];
  }
}

function removeMetric(file: ParsedFile, { path, code }: Extract<PolicyProblem, { path: unknown }>): Fix[] {
  const list = nodeAt(file.tree, path.slice(0, -1));
  if (list?.kind !== 'array' || list.items.length < 2) return [];
  const title = code === 'repeated-metric' ? 'Remove the repeated metric' : 'Remove this metric';
  return [{ title, edits: removeItems(file, list, [Number(path.at(-1))]) }];
}

function uncross(file: ParsedFile, { path, lower, upper }: Extract<PolicyProblem, { code: 'min-above-max' }>): Fix[] {
  if (!lower) return [{ title: 'Add `min = 0`', edits: setKey(file, [...path, 'min'], 0) }];
  const [low = '', high = ''] = [lower, upper].map(({ start, end }) => file.text.slice(start, end));
  return low === high ? [] : [{ title: 'Swap the bounds', edits: [replacement(lower, high), replacement(upper, low)] }];
}
