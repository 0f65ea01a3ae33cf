import { groupBy } from '../common/group-by';
import { counted, someOf } from '../common/wording';
import { formatChange, formatValue } from '../policy/units';
import type { BaselineFacts } from '../results/stored/baseline';
import type { Allowance, Limit } from '../tuning/baseline';
import type { Drift } from '../tuning/drift';
import { boundWords } from './describe';
import { codeSpan, escapeMarkdown, sentenceMarkdown } from './escape';
import { markdownTable } from './markdown';
import { blocksText, figure, name, plainTable, word } from './terminal';

/** One version of a baseline. `savedIn` is the commit that holds it, and is absent until it is committed. */
export interface DriftVersion extends BaselineFacts, Drift {
  readonly savedIn?: string;
}

const CHANGES_SHOWN = 10;

const DRIFT_COLUMNS = [
  word('Section'),
  name('Entry'),
  word('Metric'),
  ...['First', 'Now', 'Drift', 'Step'].map(figure),
  word('Outcome'),
];

export function baselineMarkdown(
  benchmark: string,
  facts: BaselineFacts,
  allowances: readonly Allowance[],
  uncommitted: boolean,
): string {
  const { reason, commit, date, machine } = facts;
  const stated = {
    Reason: reason,
    Commit: commit && uncommitted ? `${commit}, with uncommitted changes` : commit,
    Saved: date?.slice(0, 10),
    Machine: machine,
  };
  const blocks = [
    `### Baseline of ${codeSpan(benchmark)}`,
    Object.entries(stated)
      .flatMap(([label, value]) => (value ? `- ${label}: ${escapeMarkdown(value)}` : []))
      .join('\n'),
    ...[...groupBy(allowances, ({ section }) => section)].flatMap(([section, rows]) => [
      `**${section}**`,
      markdownTable(
        [name('Entry'), word('Metric'), figure('Value'), word('Limit')],
        rows.map(({ key, metric, value, unit, limits }) => [
          key,
          metric,
          formatValue(value, unit),
          limits.map(limitText).join('; ') || 'none',
        ]),
      ),
    ]),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function driftText(benchmark: string, versions: readonly DriftVersion[], notes: readonly string[]): string {
  const headline = `${benchmark}: ${driftVerdict(versions)}`;
  return blocksText([[headline], ...versions.map(versionLines), notes]);
}

function driftVerdict(versions: readonly DriftVersion[]): string {
  const last = versions.at(-1);
  if (!last || versions.length === 1) return 'there is one baseline so far, so nothing has drifted';
  const since = `since the first of ${versions.length} baselines`;
  if (!last.judged && last.regressions === 0) return `not judged, because no entry could have regressed ${since}`;
  return `${counted(last.regressions, 'regression')} ${since}${last.notes.length > 0 ? ', but not everything could be compared' : ''}`;
}

/** The same as a page, with the newest version first and every change listed. */
export function driftMarkdown(benchmark: string, versions: readonly DriftVersion[], notes: readonly string[]): string {
  const sections = versions.map((version, index) => [
    `#### ${escapeMarkdown(versionTitle(version).join(' · '))}`,
    index === 0 ? 'The first version, which the others are compared with.' : '',
    version.changes.length > 0 ? markdownTable(DRIFT_COLUMNS, version.changes.map(driftRow)) : '',
    ...remarksOn(version, index).map(sentenceMarkdown),
  ]);
  const headline = `### ${codeSpan(benchmark)}: ${driftVerdict(versions)}`;
  return `${[headline, ...notes.map(sentenceMarkdown), ...sections.reverse().flat()].filter(Boolean).join('\n\n')}\n`;
}

function versionLines(version: DriftVersion, index: number): string[] {
  const more = version.changes.length - CHANGES_SHOWN;
  return [
    versionTitle(version).join('  '),
    ...plainTable(DRIFT_COLUMNS, version.changes.slice(0, CHANGES_SHOWN).map(driftRow)),
    ...(more > 0 ? [`  and ${more} more, which --format json lists`] : []),
    ...remarksOn(version, index).map((remark) => `  ${remark}`),
  ];
}

function versionTitle({ savedIn, date, reason }: DriftVersion): string[] {
  return [savedIn?.slice(0, 7) ?? 'not committed', date?.slice(0, 10), reason].flatMap((part) => part || []);
}

function driftRow({
  section,
  key,
  metric,
  unit,
  first,
  value,
  change,
  step,
  ...row
}: Drift['changes'][number]): string[] {
  return [
    section,
    key,
    metric,
    formatValue(first, unit),
    formatValue(value, unit),
    formatChange(change),
    step === undefined ? '' : formatChange(step),
    !row.judged ? 'not judged' : row.outcome === 'unchanged' ? '' : row.outcome,
  ];
}

function remarksOn({ changes, gone, notes }: DriftVersion, index: number): string[] {
  return [
    ...(index > 0 && changes.length + notes.length === 0 ? ['No judged value differs from the first.'] : []),
    ...(gone.length > 0 ? [`No longer measured: ${someOf(gone)}.`] : []),
    ...notes,
  ];
}

function limitText({ bound, strict, limit, unit, threshold, relativeTo }: Limit): string {
  const source = threshold === undefined ? 'budget' : `threshold ${threshold}%`;
  return `${boundWords({ bound, strict })} ${formatValue(limit, unit)}${relativeTo ? ` of ${relativeTo}` : ''} (${source})`;
}
