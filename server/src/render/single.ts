import { hasCode } from '../common/notice';
import { counted } from '../common/wording';
import type { RowIn } from '../judge/findings';
import type { Judgement } from '../judge/model';
import { formatChange } from '../policy/units';
import { COMPARED } from '../results/comparison';
import { shortMark } from './describe';
import { worstFirst } from './report';

/** The rows that were held to a threshold and count, worst first. */
export function comparedRows({ sections }: Judgement): RowIn[] {
  const sectionOf = new Map(sections.flatMap((section) => section.rows.map((row) => [row, section] as const)));
  const rows = [...sectionOf.keys()].filter(({ rules, outcome }) => rules.judged.value && COMPARED.includes(outcome));
  return worstFirst(rows).flatMap((row) => {
    const section = sectionOf.get(row);
    return section ? { section, row } : [];
  });
}

/** The answer about one benchmark, for its line: `▲ timing +34% vs main, 4 rounds`. */
export function singleAnswer(judgement: Judgement, against: string): string {
  const { problems, warnings, comparison } = judgement;
  if (problems.length > 0) return `No answer vs ${against}: ${counted(problems.length, 'problem')}`;
  const rows = comparedRows(judgement);
  const [worst] = rows;
  if (!worst) return `No case in common with ${against}`;

  const { outcome, change = 0, rules } = worst.row;
  const moved = rows.filter(({ row }) => row.outcome !== 'unchanged');
  const firstOfEach = moved.filter(({ section }, at) => moved.findIndex((other) => other.section === section) === at);
  const keysOf = (some: readonly RowIn[]) => new Set(some.map(({ row }) => row.pair.key)).size;
  const alike = keysOf(rows.filter(({ row }) => row.outcome === outcome));
  const doubts = warnings.filter(({ code }) => code !== 'one-benchmark').length;
  const rounds = counted(comparison.head.rounds?.count ?? 0, 'round');
  return [
    outcome === 'unchanged'
      ? `No regression vs ${against} (${rules.spec.family} ${formatChange(change)})`
      : `${firstOfEach.map(({ section, row }) => shortMark(section, row)).join(' · ')} vs ${against}`,
    keysOf(rows) > 1 && (outcome === 'unchanged' ? `${alike} cases` : `${alike} of ${keysOf(rows)} cases`),
    outcome === 'inconclusive' ? `inconclusive after ${rounds}` : rounds,
    hasCode(warnings, 'same-code') ? 'but both sides may be the same code' : doubts > 0 && counted(doubts, 'warning'),
  ]
    .filter(Boolean)
    .join(', ');
}
