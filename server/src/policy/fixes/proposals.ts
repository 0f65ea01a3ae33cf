import { shown } from '../../common/wording';
import type { ParsedFile } from '../check/file';
import { type Editable, insertion, replacement } from '../edits/change';
import { setKey } from '../edits/keys';
import { removeItems } from '../edits/remove';
import type { PolicyProblem, Proposal } from '../problems';
import { nodeAt, type Path } from '../toml/tree';
import { writeKey, writeString } from '../toml/write';
import { resolveDuplicate } from './duplicates';
import { moveKey, removeKey, renameKey } from './keys';
import { mendSyntax } from './syntax';

/** What might mend each kind of problem, likeliest first. */
export function proposalsFor(file: ParsedFile, problem: PolicyProblem): Proposal[] {
  const { span } = problem;
  if (!span) return [];
  const changeTo = (text: string): Proposal => ({
    title: `Change to ${shown(text)}`,
    edits: [replacement(span, text)],
    // These values are ours, not another spelling of the user's.
    lossy: problem.code === 'out-of-range' || problem.code === 'empty',
  });
  if ('replacements' in problem) return problem.replacements.map(changeTo);
  switch (problem.code) {
    case 'syntax':
      return mendSyntax(file, problem.statement, problem.offset);
    case 'duplicate-key':
      return resolveDuplicate(file, problem.statement);
    case 'misplaced-key':
      return [...problem.homes.flatMap((home) => moveKey(file, problem.path, home)), ...removeKey(file, problem.path)];
    case 'gate-only':
      return removeKey(file, problem.path);
    case 'unknown-key':
    case 'unknown-metric': {
      const { path, suggestions } = problem;
      return typeof path.at(-1) === 'string'
        ? [...suggestions.flatMap((name) => renameKey(file, path, name)), ...removeKey(file, path)]
        : [...suggestions.map(writeString).map(changeTo), ...removeMetric(file, path, 'Remove this metric')];
    }
    case 'repeated-metric':
      return removeMetric(file, problem.path, 'Remove the repeated metric');
    case 'single-table':
      return toArrayOfTables(file, problem.path);
    case 'repeated-table':
      return [changeTo(`[${writeKey(problem.path)}]`)];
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

function removeMetric(file: Editable, path: Path, title: string): Proposal[] {
  const list = nodeAt(file.tree, path.slice(0, -1));
  return list?.kind === 'array' ? [{ title, edits: removeItems(file, list, [Number(path.at(-1))]), lossy: true }] : [];
}

/** `[functions.budgets]` becomes `[[functions.budgets]]`, and braces get brackets around them. */
function toArrayOfTables({ tree }: Editable, path: Path): Proposal[] {
  const table = nodeAt(tree, path);
  if (table?.kind !== 'table' || (table.form !== 'header' && table.form !== 'inline')) return [];
  const title = table.form === 'header' ? `Change to ${shown(`[[${writeKey(path)}]]`)}` : 'Put the rule in an array';
  return [{ title, edits: [insertion(table.span.start, '['), insertion(table.span.end, ']')] }];
}

function uncross(
  file: Editable,
  { path, lower, upper }: Extract<PolicyProblem, { code: 'min-above-max' }>,
): Proposal[] {
  if (!lower) return [{ title: 'Add `min = 0`', edits: setKey(file, [...path, 'min'], 0) }];
  const [low = '', high = ''] = [lower, upper].map(({ start, end }) => file.text.slice(start, end));
  return low === high ? [] : [{ title: 'Swap the bounds', edits: [replacement(lower, high), replacement(upper, low)] }];
}
