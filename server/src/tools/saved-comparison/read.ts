import { InputError } from '../../common/input-error';
import { messagesOf, type Notice, note, warning } from '../../common/notice';
import { type Direction, findSection, UNITS } from '../../policy/catalogue';
import {
  COUNT_NAMES,
  type Comparison,
  OUTCOMES,
  type OutcomeCounts,
  type PairedSection,
  type Recorded,
  type RecordedCheck,
  type RecordedRow,
  type RecordedSection,
} from '../../results/comparison';
import { at, countOf, listOf, textOf } from '../../results/input/json';
import { pairRuns } from '../../results/pair';
import { restoredNotices } from '../../results/stored/notices';
import { restored } from '../../results/stored/run';
import { checked } from '../../results/stored/schema';
import { requireKnownVersion } from '../../results/stored/version';
import { locationOf } from '../hotpath/entry-list';
import { parseValue, roundingOf } from '../hotpath/values';
import { keyOf, runFromSaved, sectionId } from './runs';
import { type SavedBudgetFinding, type SavedComparison, type SavedRow, type SavedSection, savedSchema } from './schema';

/** Reads a saved comparison: the runs as far as it holds them, and what was decided. */
export function readSavedComparison(json: unknown): Comparison {
  if (isNumericShape(json)) {
    throw new InputError(
      'this comparison has the numeric shape from before hotpath 0.27, so fetch it again with a current `hotpath cloud diff`',
    );
  }
  if (at(json, 'lens') !== undefined) requireKnownVersion(at(json, 'lens', 'version'), 'comparison');
  const saved = checked(savedSchema, json, 'comparison');
  const recorded = recordedOf(saved, json);
  const runs = saved.lens?.runs;
  const comparison = runs
    ? pairRuns(restored(runs.head), runs.baselines.map(restored), restoredNotices(runs))
    : pairRuns(
        runFromSaved(saved, json, 'head'),
        recorded.status === 'compared' ? [runFromSaved(saved, json, 'base')] : [],
      );
  const sections = comparison.sections.map((paired) =>
    withRecordedRows(
      paired,
      saved.result.sections?.find((section) => sectionId(section) === paired.id),
    ),
  );
  return { ...comparison, sections, recorded };
}

function isNumericShape(json: unknown): boolean {
  return (
    at(json, 'result', 'verdict') !== undefined ||
    listOf(at(json, 'result', 'sections')).some((section) => at(section, 'family', 'metric_columns') !== undefined) ||
    listOf(at(json, 'budgets', 'findings')).some((finding) => typeof at(finding, 'limit') === 'number')
  );
}

function recordedOf(saved: SavedComparison, json: unknown): Recorded {
  const { verdict, result, budgets } = saved;
  const sections = result.sections ?? [];
  const unknown = sections.map(sectionId).filter((id) => !findSection(id));
  const status = result.status === 'compared' || result.status === 'no_baseline' ? result.status : 'unreadable';
  const envelope = Object.fromEntries(
    ['repository', 'dashboard_url', 'head', 'base'].map((field) => [field, at(json, field)]),
  );
  return {
    status,
    envelope,
    verdict: {
      judged: verdict.judged,
      // A saved comparison that contradicts itself must not pass.
      regressed: verdict.regressed || verdict.regressions > 0 || Boolean(verdict.budgets_broken),
      regressions: verdict.regressions,
      improvements: verdict.improvements ?? 0,
      budgetsBroken: verdict.budgets_broken ?? 0,
      inconclusive: verdict.inconclusive ?? 0,
      invalid: saved.problems?.length ?? 0,
    },
    unreadable:
      status === 'unreadable'
        ? { side: result.side ?? 'head', error: result.error ?? `its status is \`${result.status}\`` }
        : undefined,
    rows: saved.rows === 'all' || saved.rows === 'advisory' ? saved.rows : 'findings',
    exact: saved.lens?.runs !== undefined,
    sections: sections.filter((section) => findSection(sectionId(section))).map(recordedSection),
    budgetRules: budgets?.rules ?? 0,
    budgets: (budgets?.findings ?? []).map(recordedCheck),
    budgetNotes: budgets?.notes ?? [],
    skipped: result.skipped ?? [],
    incomplete: saved.incomplete ?? [],
    notices: [
      ...recordedNotices(saved),
      ...unknown.map((id) =>
        note('unknown-section', `The comparison has a section, ${id}, that this version of Hotpath Lens cannot show.`, {
          subject: id,
        }),
      ),
    ],
    benchmark: saved.benchmark ?? undefined,
    repository: saved.repository ?? undefined,
    pullRequestCommit: textOf(at(json, 'head', 'head_sha')),
    policyPath: textOf(at(json, 'head', 'policy_path') ?? at(json, 'policy', 'path')),
    policy: saved.lens?.policy,
  };
}

function recordedNotices({ problems, warnings, incomplete, budgets, result, lens }: SavedComparison): Notice[] {
  const stated = restoredNotices({ problems: problems ?? [], warnings });
  // hotpath's comparisons, and ours from before there were warnings, say the same in these lists.
  const implied = [
    ...(incomplete ?? []).map((message) => warning('not-compared', message)),
    ...(lens ? [] : (result.skipped ?? [])).map((what) => warning('not-compared', `Skipped ${what}`)),
    ...(budgets?.notes ?? []).map((message) => warning('budget-not-checked', message)),
  ];
  const told = new Set([...messagesOf(stated), ...(warnings ? (incomplete ?? []) : [])]);
  // Scripts that know only hotpath's fields find the warnings among the notes too.
  const others = [...(warnings ? [] : implied), ...(result.notes ?? []).map((message) => note('stored', message))];
  return [...stated, ...others.filter(({ message }) => !told.has(message) && told.add(message))];
}

function recordedSection(section: SavedSection): RecordedSection {
  const { judged, min_percent_change, metrics, counts } = section.family;
  const countsByOutcome =
    counts &&
    (Object.fromEntries(
      OUTCOMES.map((outcome) => [outcome, countOf(counts[COUNT_NAMES[outcome]]) ?? 0]),
    ) as OutcomeCounts);
  return {
    id: sectionId(section),
    judged,
    metrics,
    minPercentChange: min_percent_change,
    counts: countsByOutcome ?? undefined,
    omittedFromBase: section.omitted_from_base ?? [],
    omittedFromHead: section.omitted_from_head ?? [],
  };
}

function withRecordedRows(paired: PairedSection, section: SavedSection | undefined): PairedSection {
  if (!section?.rows) return paired;
  const rows = new Map(section.rows.map((row) => [keyOf(row), row]));
  if (rows.size < section.rows.length)
    throw new InputError(`this comparison lists an entry of ${paired.id} more than once`);
  const pairs = paired.pairs.map((pair) => {
    const row = rows.get(pair.key);
    return row ? { ...pair, recorded: recordedRow(row) } : pair;
  });
  return { ...paired, pairs };
}

function recordedRow(row: SavedRow): RecordedRow {
  const changes: Record<string, number> = {};
  const crossed: Record<string, Direction> = {};
  for (const cell of row.cells ?? []) {
    if (typeof cell.change_percent === 'number') changes[cell.column] = cell.change_percent;
    if (cell.crossed === 'up' || cell.crossed === 'down') crossed[cell.column] = cell.crossed;
  }
  return { outcome: OUTCOMES.find((outcome) => outcome === row.outcome) ?? 'inconclusive', changes, crossed };
}

function recordedCheck(finding: SavedBudgetFinding, index: number): RecordedCheck {
  const { check, entity, lens } = finding;
  const unit = UNITS.find((each) => each === finding.unit) ?? 'number';
  const value = (field: 'limit' | 'actual') => {
    const amount = lens?.[field] ?? parseValue(finding[field], unit);
    if (amount === undefined || Number.isNaN(amount))
      throw new InputError(`this comparison is damaged: \`budgets.findings.${index}.${field}\` cannot be read`);
    return amount;
  };
  const onColumn = check.on !== 'count';
  return {
    unit,
    resource: finding.resource,
    rule: finding.rule,
    pattern: finding.pattern,
    message: finding.message ?? undefined,
    key: entity ? keyOf(entity) : undefined,
    location: locationOf(entity?.location),
    origin: lens?.origin,
    section: onColumn ? `${finding.resource}.${check.family}` : undefined,
    metric: onColumn ? (check.column ?? check.on) : undefined,
    implied: check.implied ?? false,
    bound: finding.bound === 'min' ? 'min' : 'max',
    strict: lens?.strict ?? false,
    sanity: lens?.sanity,
    relativeTo: lens?.relative_to,
    limit: value('limit'),
    actual: value('actual'),
    rounding: lens
      ? { limit: 0, actual: 0 }
      : { limit: roundingOf(finding.limit, unit), actual: roundingOf(finding.actual, unit) },
    broken: finding.broken,
  };
}
