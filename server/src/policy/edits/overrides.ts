import { parse } from 'smol-toml';
import type { Override, SectionRules } from '../model';
import { nodeAt } from '../toml/tree';
import { type TomlTable, writePairs, writeValue } from '../toml/write';
import { type Editable, insertion, type TextChange } from './change';
import { appendTable, setKey } from './keys';
import { linesBefore } from './layout';

/** Sets a threshold in an override that is written, or else in the section. */
export function setThreshold(
  file: Editable,
  { spec }: SectionRules,
  threshold: number,
  override?: Override,
): TextChange[] {
  const within = override ? ['overrides', override.index] : [];
  return setKey(file, [spec.resource, ...within, spec.family, 'min_percent_change'], threshold);
}

/**
 * Gives one entry a threshold of its own. `rules` are the entry's. Only the first override that matches applies, so the
 * new one goes above the one that applies today, and repeats that one's other settings.
 */
export function setOwnThreshold(file: Editable, rules: SectionRules, key: string, threshold: number): TextChange[] {
  const { spec, override } = rules;
  const path = [spec.resource, 'overrides'];
  const wider = override && nodeAt(file.tree, [...path, override.index]);
  if (wider?.kind !== 'table') {
    return appendTable(file, path, { match: key, [spec.family]: { min_percent_change: threshold } });
  }
  if (override?.match.value === key) return setThreshold(file, rules, threshold, override);
  // The file is valid, so these are tables of the grammar's values.
  const { overrides } = parse(file.text)[spec.resource] as { overrides: Record<string, TomlTable>[] };
  const kept = overrides[override?.index ?? 0];
  const own = { ...kept, match: key, [spec.family]: { ...kept?.[spec.family], min_percent_change: threshold } };
  return [
    wider.form === 'inline'
      ? insertion(wider.span.start, `${writeValue(own)}, `)
      : linesBefore(file, wider.block, [`[[${path.join('.')}]]`, ...writePairs(own)]),
  ];
}
