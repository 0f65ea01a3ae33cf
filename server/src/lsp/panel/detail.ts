import { extname } from 'node:path';
import type { Subject } from '../../answers';
import { cellsOf } from '../../judge/cells';
import { checksOf, isRegression, isSameCheck, rowOf } from '../../judge/findings';
import type { Span } from '../../policy/model';
import type { Detail, Link, RowRef, Sibling } from '../../protocol/panel';
import { describeCheck } from '../../render/describe';
import { explainRow, whyNotCompared } from '../../render/explain';
import { latestEntry } from '../../results/pair';
import { type Action, actionsFor } from '../../service/edits';
import type { LocateResult } from '../../service/locator';
import type { Benchmark } from '../../service/model';
import { targetOf } from '../../source/target';
import { readText } from '../../workspace/disk';
import { labelOf } from '../../workspace/paths';
import { historyOfRow } from '../history';
import type { Session } from '../session';
import { causesOfRow } from './causes';
import { intervalCharts, laddersOf, metricRows } from './charts';
import { sideLabels } from './conditions';
import { findRow, type Group, groupsOf, type ListedRow, listedSummary, rowId } from './groups';
import { roundsCharts } from './rounds';
import type { EntryRow } from './rows';
import { STATUS_STYLES } from './statuses';

/** All there is to say about one row. Nothing when the row is gone, or the id is a heading's. */
export async function detailOf(session: Session, ref: RowRef): Promise<Detail | null> {
  const benchmark = session.analysis.benchmark(ref.benchmark);
  const found = benchmark && findRow(benchmark, ref.row);
  if (!benchmark || !found) return null;
  const { judgement } = benchmark;
  const { group, index } = found;
  const row = group.row(index);
  const why = whyOf(benchmark, row);
  const cells = row.kind === 'entry' ? cellsOf(row.paired, row.pair, row.judged?.section) : [];
  return {
    id: ref.row,
    summary: listedSummary(judgement, row),
    section: group.title,
    why: why.text,
    rule: ruleLink(benchmark, why),
    sides: sideLabels(judgement.comparison.baselines.length),
    metrics: row.kind === 'entry' ? metricRows(row, cells) : [],
    rounds: row.kind === 'entry' ? roundsCharts(cells, row.judged?.row.rules.minPercentChange.value) : [],
    intervals: intervalCharts(cells),
    ladders: row.kind === 'entry' ? laddersOf(row, cells) : [],
    causes: causesOfRow(session, benchmark, subjectOfRow(benchmark, row)),
    history: await historyOfRow(session, benchmark, row),
    siblings: siblingsOf(benchmark, group, index),
    answers: actionsOn(session, benchmark, row).map(({ id, title, detail, disabled, takesReason }) => ({
      action: id,
      title,
      takesReason,
      detail: disabled ?? detail,
      disabled: disabled !== undefined,
    })),
    source: await sourceOf(session, benchmark, row),
  };
}

/** While the text is invalid, the lines of the last valid policy may have moved, so none is named. */
function ruleLink({ policy }: Benchmark, { span }: Why): Link | undefined {
  if (!span || policy?.state !== 'valid') return undefined;
  if (policy.path === undefined) return { text: `Line ${span.line} of ${policy.label}.` };
  return { text: `${policy.label}:${span.line}`, action: 'rule' };
}

/** The same entry in its resource's other sections, and its budget checks. */
function siblingsOf(benchmark: Benchmark, own: Group, ownIndex: number): Sibling[] {
  const { judgement } = benchmark;
  const name = own.name(ownIndex);
  const resource = resourceOfRow(own.row(ownIndex));
  const siblings: Sibling[] = [];
  for (const group of groupsOf(benchmark)) {
    for (let index = 0; index < group.size; index++) {
      if (group.name(index) !== name || (group === own && index === ownIndex)) continue;
      const row = group.row(index);
      if (resourceOfRow(row) !== resource) continue;
      siblings.push({
        ...listedSummary(judgement, row),
        id: rowId(group, index),
        group: group.id,
        section: group.title,
      });
    }
  }
  return siblings;
}

function resourceOfRow(row: ListedRow): string {
  return row.kind === 'entry' ? row.spec.resource : row.check.resource;
}

export interface Why {
  readonly text: string;
  /** The deciding value in the policy that judged. */
  readonly span?: Span;
}

/** Why a row got its outcome, and what CI recorded where that differs. */
export function whyOf(benchmark: Benchmark, row: ListedRow): Why {
  if (row.inCi) {
    const found = row.kind === 'budget' ? describeCheck(row.check) : 'It was a regression.';
    return { text: `In CI: ${found} ${benchmark.policy?.label} does not flag it.` };
  }
  if (row.kind === 'entry') return entryWhy(benchmark, row);
  const { check } = row;
  const then = benchmark.recorded && checksOf(benchmark.recorded, check.resource, check.entity?.key);
  const brokeInCi = !check.broken && then?.some((other) => other.broken && isSameCheck(other, check));
  return {
    text: `${describeCheck(check)}${brokeInCi ? ' It was broken in CI.' : ''}`,
    span: check.span ?? check.rule?.span,
  };
}

function entryWhy({ judgement, recorded }: Benchmark, { paired, pair, judged }: EntryRow): Why {
  const then = recorded && rowOf(recorded, paired, pair)?.row.outcome;
  const inCi = then && then !== judged?.row.outcome ? ` In CI: ${STATUS_STYLES[then].label.toLowerCase()}.` : '';
  if (judged) {
    const { text, span } = explainRow(judged.section, judged.row);
    return { text: text + inCi, span };
  }
  return { text: `It was not judged, because ${whyNotCompared(judgement, paired.id)}.${inCi}` };
}

const EXCERPT_LINES = 16;
const LINE_LENGTH = 240;

export async function locateRow(benchmark: Benchmark, row: ListedRow): Promise<LocateResult> {
  const entry = row.kind === 'entry' ? latestEntry(row.pair) : row.check.entity;
  const target = entry && targetOf(resourceOfRow(row), entry);
  return target ? benchmark.source.locate(target) : { code: 'no-source', reason: 'The rule matches no entry.' };
}

/** The start of the row's definition as it now reads, or why there is none. */
async function sourceOf(session: Session, benchmark: Benchmark, row: ListedRow): Promise<Detail['source']> {
  const found = await locateRow(benchmark, row);
  if (!found.place) return { missing: `Not located. ${found.reason}` };
  const { path, range, definition, changed } = found.place;
  // Long attributes must not push the name out of the excerpt.
  const first = Math.max(definition.start.line, range.start.line - 3);
  const last = Math.min(definition.end.line, first + EXCERPT_LINES - 1);
  const lines = (session.documents.get(path)?.text ?? readText(path) ?? '').split(/\r\n?|\n/, last + 1).slice(first);
  const indent = Math.min(...lines.filter((line) => line.trim()).map((line) => line.length - line.trimStart().length));
  return {
    place: `${labelOf(benchmark.root, path)}:${range.start.line + 1}`,
    firstLine: first + 1,
    extension: extname(path).slice(1),
    nameLine: range.start.line + 1,
    lines: lines.map((line) =>
      line.length > LINE_LENGTH ? `${line.slice(indent, LINE_LENGTH)}…` : line.slice(indent),
    ),
    cut: last < definition.end.line,
    note: changed ? 'has changed since it was measured.' : undefined,
  };
}

/** What can be done about a row in the policy file as it now reads. */
export function actionsOn({ analysis }: Session, benchmark: Benchmark, row: ListedRow): Action[] {
  if (row.inCi) return [];
  const isFinding = row.kind === 'budget' ? row.check.broken : isRegression(row.judged);
  return actionsFor(analysis, benchmark, subjectOfRow(benchmark, row), isFinding);
}

export function subjectOfRow({ name: benchmark }: Benchmark, row: ListedRow): Subject {
  if (row.kind === 'budget') return { kind: 'budget', benchmark, check: row.check };
  return { kind: 'row', benchmark, section: row.spec.id, pair: row.pair };
}
