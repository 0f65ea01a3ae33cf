import { formatChange, formatCost } from '../common/quantities';
import type { Explanation, PathStep, Suspect } from '../profile/model';
import { codeSpan, escapeControls, escapeMarkdown, sentenceMarkdown } from './escape';

/** An explanation, with how its files are to be named. */
export interface Causes {
  readonly explanation: Explanation;
  /** Takes a path from the git root. */
  readonly labelOf: (file: string) => string;
}

const LONGEST_PATH = 6;
const LONGEST_TEXT = 120;

export function explanationJson({ unit, totals, scale, suspects, notes }: Explanation): object {
  return {
    unit,
    base_total: totals.base,
    head_total: totals.head,
    scale,
    suspects: suspects.map(({ text: _, path, ...suspect }) => ({
      ...suspect,
      path: path.map((step) => step.function),
    })),
    notes: notes.map(({ message }) => message),
  };
}

/** Such as `0 B → 1.2 MB (+1.2 MB)`. */
export function costText({ base, head, delta }: Suspect, unit: string, { withGrowth = true } = {}): string {
  const isScaled = unit === 'nanoseconds' || unit === 'bytes';
  const bare = (cost: number) => (isScaled ? formatCost(cost, unit) : cost.toLocaleString('en'));
  return `${bare(base)} → ${formatCost(head, unit)}${withGrowth ? ` (+${bare(delta)})` : ''}`;
}

/** Why this line is named, as a sentence. */
export function reasonText({ changed, kind, path }: Suspect, labelOf: Causes['labelOf']): string {
  if (!changed) return 'This line did not change, and no change was found on its call path.';
  if (kind === 'direct') return 'This line changed.';
  const { file, line } = path.findLast((step) => step.file) ?? {};
  const where = file ? `, and the cost shows at ${labelOf(file)}:${line}` : '';
  return `${kind === 'deleted' ? 'Lines were deleted here' : 'This line changed'}${where}.`;
}

/** The innermost steps, such as `main → price → Vec::clone`. */
export function pathText(path: readonly PathStep[]): string {
  const names = path.slice(-LONGEST_PATH).map((step) => plainName(step.function));
  return [...(path.length > LONGEST_PATH ? ['…'] : []), ...names].join(' → ');
}

/** One suspect in a few sentences, for an annotation on its line. */
export function suspectText(suspect: Suspect, { explanation, labelOf }: Causes): string {
  const rank = explanation.suspects[0] === suspect ? 'The likeliest cause' : 'Another suspect';
  return `${rank}: ${costText(suspect, explanation.unit)}. ${reasonText(suspect, labelOf)} Call path: ${pathText(suspect.path)}.`;
}

export function totalsText({ unit, totals: { base, head } }: Explanation): string {
  const change = base > 0 ? ` (${formatChange((head / base - 1) * 100)})` : '';
  return `in all, ${formatCost(base, unit)} → ${formatCost(head, unit)}${change}`;
}

/** A C++ symbol spells out every type, and is often longer than a line without reaching the function's name. */
function plainName(symbol: string): string {
  const signature = /(?<=[\w>])\(.*\)(?: const)?$/;
  if (!signature.test(symbol) || /operator\W/.test(symbol)) return shortened(symbol.replace(/(?<=\w)<.*>$/, ''));
  let name = symbol;
  for (let before = ''; name !== before; ) [before, name] = [name, name.replace(/<[^<>]*>/g, '')];
  return shortened(name.replace(signature, '').replace(/^.* (?=[\w:]+$)/, ''));
}

function shortened(text: string): string {
  return text.length > LONGEST_TEXT ? `${text.slice(0, LONGEST_TEXT - 1)}…`.toWellFormed() : text;
}

interface Paints {
  readonly bold: (text: string) => string;
  readonly dim: (text: string) => string;
}

export function causesLines({ explanation, labelOf }: Causes, { bold, dim }: Paints): string[] {
  const { suspects, notes, unit } = explanation;
  const entries = suspects.flatMap((suspect, index) => {
    const place = bold(escapeControls(`${labelOf(suspect.file)}:${suspect.line}`));
    const details = [
      ...(suspect.kind === 'deleted' ? [] : [shortened(suspect.text.trim())]),
      reasonText(suspect, labelOf),
      `Call path: ${pathText(suspect.path)}`,
    ];
    return [
      `${String(index + 1).padStart(3)}. ${place}  ${escapeControls(`${plainName(suspect.function)}  ${costText(suspect, unit)}`)}`,
      ...details.map((detail) => `     ${escapeControls(detail)}`),
    ];
  });
  return [
    `${bold('Suspects')}  ${suspects.length || 'none'}; ${escapeControls(totalsText(explanation))}`,
    ...entries,
    ...notes.map(({ severity, message }) => `${dim(`${severity}:`)} ${escapeControls(message)}`),
  ];
}

export function causesMarkdown({ explanation, labelOf }: Causes): string {
  const { suspects, notes, unit } = explanation;
  const entries = suspects.map((suspect, index) =>
    [
      `${index + 1}. ${codeSpan(`${labelOf(suspect.file)}:${suspect.line}`)} in ${codeSpan(plainName(suspect.function))}: **${escapeMarkdown(costText(suspect, unit))}**`,
      ...(suspect.kind === 'deleted' ? [] : [codeSpan(shortened(suspect.text.trim()))]),
      escapeMarkdown(reasonText(suspect, labelOf)),
      `Call path: ${codeSpan(pathText(suspect.path))}`,
    ].join('\n    - '),
  );
  return [
    `**Suspects**: ${suspects.length || 'none'}; ${escapeMarkdown(totalsText(explanation))}`,
    entries.join('\n'),
    ...notes.map(({ message }) => sentenceMarkdown(message)),
  ]
    .filter(Boolean)
    .join('\n\n');
}
