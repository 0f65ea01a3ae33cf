import { cellsOf } from '../../judge/cells';
import type { Judgement } from '../../judge/model';
import type { Detail, Link, RowRef, Sibling } from '../../protocol/panel';
import type { Benchmark, Session } from '../session';
import { answerChoices } from './answers';
import { intervalCharts, laddersOf } from './charts';
import { type Group, groupsOf } from './groups';
import { metricRows } from './metrics';
import { findRow, rowId } from './row-id';
import { type Row, summaryOf } from './rows';
import { sideLabels } from './sides';
import { sourceOf } from './source';
import { type Why, whyOf } from './why';

/** All there is to say about one row. Nothing when the row is gone, or the id is a heading's. */
export async function detailOf(session: Session, ref: RowRef): Promise<Detail | null> {
  const benchmark = session.benchmark(ref.benchmark);
  const found = benchmark && findRow(benchmark.judgement, ref.row);
  if (!benchmark || !found) return null;
  const { judgement } = benchmark;
  const { group, index } = found;
  const row = group.row(index);
  const why = whyOf(benchmark, row);
  const cells = row.kind === 'entry' ? cellsOf(row.paired, row.pair, row.judged?.section) : [];
  return {
    id: ref.row,
    summary: summaryOf(judgement, row),
    section: group.title,
    why: why.text,
    rule: ruleLink(benchmark, why),
    sides: sideLabels(judgement.comparison.baselines.length),
    metrics: row.kind === 'entry' ? metricRows(row, cells) : [],
    intervals: intervalCharts(cells),
    ladders: row.kind === 'entry' ? laddersOf(row, cells) : [],
    siblings: siblingsOf(judgement, group, index),
    answers: answerChoices(session, benchmark, row),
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
function siblingsOf(judgement: Judgement, own: Group, ownIndex: number): Sibling[] {
  const name = own.name(ownIndex);
  const resource = resourceOfRow(own.row(ownIndex));
  const siblings: Sibling[] = [];
  for (const group of groupsOf(judgement)) {
    for (let index = 0; index < group.size; index++) {
      if (group.name(index) !== name || (group === own && index === ownIndex)) continue;
      const row = group.row(index);
      if (resourceOfRow(row) !== resource) continue;
      siblings.push({ ...summaryOf(judgement, row), id: rowId(group, index), group: group.id, section: group.title });
    }
  }
  return siblings;
}

function resourceOfRow(row: Row): string {
  return row.kind === 'entry' ? row.spec.resource : row.check.resource;
}
