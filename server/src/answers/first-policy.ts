import { shown } from '../common/wording';
import { type Dialect, findSection } from '../policy/catalogue';
import { addIgnores, applyChanges } from '../policy/edits';
import { parsePolicy } from '../policy/parse';
import { type TomlTable, writePairs } from '../policy/toml/write';
import type { Comparison, Recorded, RecordedSection } from '../results/comparison';
import type { RowSubject } from './model';

/** The text of a first policy file: the one that judged the results, as far as they tell, with this row ignored. */
export function firstPolicyIgnoring(
  { head, recorded }: Comparison,
  dialect: Dialect,
  { section, pair }: RowSubject,
): { title: string; text: string } | undefined {
  const source = head.embeddedPolicy?.source ?? recorded?.policy?.source ?? (recorded && recordedSettings(recorded));
  const file = parsePolicy(source ?? '', { dialect });
  const edits = file.policy && findSection(section) ? addIgnores(file, section, [pair.key]) : [];
  if (edits.length === 0) return undefined;
  return { title: `Ignore ${shown(pair.key)} in ${section}`, text: applyChanges(file.text, edits) };
}

function recordedSettings({ sections }: Recorded): string {
  const tables = sections.map((section) => [`[${section.id}]`, ...writePairs(settingsOf(section))].join('\n'));
  const origin =
    '# Made from a saved comparison, which does not state floors, ignore lists, budgets or what fails the check.';
  return `${[origin, ...tables].join('\n\n')}\n`;
}

export function settingsOf({ judged, minPercentChange, metrics }: RecordedSection): TomlTable {
  return { judged, min_percent_change: minPercentChange, metrics: metrics.length > 0 ? [...metrics] : undefined };
}
