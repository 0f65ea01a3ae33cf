import { counted } from '../common/wording';
import { isBlockingBudget } from '../judge/budgets';
import { cellsOf } from '../judge/cells';
import { isBlockingRow, subjectOf, subjectOfCheck } from '../judge/findings';
import type { Cell, Doubt, JudgedRow, JudgedSection } from '../judge/model';
import { describeInterval } from '../judge/rounds-evidence';
import { findSection } from '../policy/catalogue';
import { formatChange } from '../policy/units';
import type { Outcome } from '../results/comparison';
import {
  cellValues,
  checkedName,
  checkValues,
  crossedLaterBaseline,
  decidingCells,
  describeCalls,
  describeCounts,
  OUTCOME_NAMES,
} from './describe';
import { blockingTag, listedChecks, listedRows, placeText, policyPlace, type Report, worstFirst } from './report';
import { type Column, figure, name, word } from './terminal';

/** A part of a judgement laid out in columns, for the terminal and for Markdown alike. */
export interface Grid {
  readonly title: string;
  readonly summary: string;
  readonly columns: readonly Column[];
  readonly lines: readonly Line[];
}

export interface Line {
  readonly outcome?: Outcome;
  readonly cells: readonly string[];
}

const VALUES = [word('Metric'), figure('Base'), figure('Head'), figure('Change')];

export function gridsOf(report: Report): Grid[] {
  const { judgement } = report;
  if (!judgement.policy && !judgement.comparison.recorded) return rawGrids(report);
  const sections = judgement.sections.map((section) => sectionGrid(section, report));
  return judgement.budgets.rules > 0 ? [...sections, budgetGrid(report)] : sections;
}

function sectionGrid(section: JudgedSection, report: Report): Grid {
  const { spec, judged, minPercentChange } = section.rules;
  const { rounds } = section.paired;
  const lines = worstFirst(listedRows(section, report.rows)).flatMap((row) => {
    const { outcome } = row;
    const tag = blockingTag(report.judgement, isBlockingRow(row));
    const deciding = decidingCells(section, row);
    const remark = [describeCalls(section, row, deciding), remarkOn(row), overrideRemark(section, row), tag]
      .filter(Boolean)
      .join('; ');
    const [first = ['', '', '', ''], ...others] = deciding.map((cell) => valuesOf(cell, report));
    const place = report.placeOf?.(subjectOf(section, row));
    const where = placeText(place) || (outcome === 'regression' ? NOT_LOCATED : '');
    return [
      { outcome, cells: [OUTCOME_NAMES[outcome], row.pair.key, ...first, where, remark] },
      ...others.map((values) => ({ outcome, cells: ['', '', ...values, '', ''] })),
    ];
  });
  return {
    title: spec.id,
    summary: `${describeCounts(section.counts)} (${judged.value ? '' : 'not judged, '}threshold ${minPercentChange.value}%${rounds ? `, ${counted(rounds.count, 'round')}` : ''})`,
    columns: [word('Outcome'), name('Name'), ...VALUES, name('Where'), word('')],
    lines,
  };
}

const NOT_LOCATED = 'not located';

const DOUBTS: Readonly<Record<Doubt, string>> = {
  open: 'needs more rounds',
  rounding: 'within rounding',
  bounds: 'within the confidence bounds',
  'no-bounds': 'no confidence bounds',
  truncated: 'the sum may be partial',
  baselines: 'against some baselines only',
  unlisted: 'needs --full',
  unreadable: 'a value cannot be read',
  invalid: 'see the problems',
};

/** What the figures alone would not explain. */
function remarkOn(row: JudgedRow): string | undefined {
  const doubt = row.doubt && DOUBTS[row.doubt];
  const interval = row.rounds && describeInterval(row.rounds);
  if (doubt || interval) return [doubt, interval].filter(Boolean).join(', ');
  if (row.byRanks) return 'change of the median';
  return crossedLaterBaseline(row) ? 'against a later baseline' : undefined;
}

/** The section's heading states its own settings, which an override may have replaced. */
function overrideRemark({ rules: usual }: JudgedSection, { rules }: JudgedRow): string | undefined {
  if (usual.judged.value && !rules.judged.value) return 'not judged';
  const threshold = rules.minPercentChange.value;
  return threshold === usual.minPercentChange.value ? undefined : `own threshold ${threshold}%`;
}

function budgetGrid(report: Report): Grid {
  const { judgement } = report;
  const lines = listedChecks(report).map((check): Line => {
    const subject = subjectOfCheck(check);
    const [actual, limit] = checkValues(check, report.precise);
    const tag = blockingTag(judgement, isBlockingBudget(check));
    return {
      outcome: check.broken ? 'regression' : 'unchanged',
      cells: [
        check.broken ? (check.sanity ? 'invalid' : 'broken') : 'holds',
        check.entity?.key ?? check.pattern,
        checkedName(check),
        check.entity ? actual : 'not called',
        limit,
        subject ? placeText(report.placeOf?.(subject)) || NOT_LOCATED : placeText(policyPlace(report, check.span)),
        [tag, check.broken ? check.message : undefined].filter(Boolean).join(': '),
      ],
    };
  });
  return {
    title: 'budgets',
    summary: `${counted(judgement.budgets.rules, 'rule')}, ${judgement.verdict.budgetsBroken || 'none'} broken`,
    columns: [word('Outcome'), name('Name'), word('Metric'), figure('Value'), figure('Limit'), name('Where'), word('')],
    lines,
  };
}

const RAW_ROWS = 15;

/** With no policy there are no outcomes, so each section shows its first entries as they are. */
function rawGrids(report: Report): Grid[] {
  return report.judgement.comparison.sections.map((paired) => {
    const pairs = report.rows === 'all' ? paired.pairs : paired.pairs.slice(0, RAW_ROWS);
    const defaults = findSection(paired.id)?.defaults.metrics;
    const lines = pairs.map((pair) => {
      const cells = cellsOf(paired, pair);
      const cell = cells.find(({ metric }) => defaults?.includes(metric)) ?? cells[0];
      return { cells: [pair.key, ...(cell ? valuesOf(cell, report) : ['', '', '', ''])] };
    });
    const cut = pairs.length < paired.pairs.length ? `; the first ${pairs.length} are shown` : '';
    return {
      title: paired.id,
      summary: `${counted(paired.pairs.length, 'entry')}, not judged${cut}`,
      columns: [name('Name'), ...VALUES],
      lines,
    };
  });
}

function valuesOf(cell: Cell, { precise, judgement }: Report): string[] {
  const exact = precise && judgement.comparison.recorded?.exact !== false;
  const change =
    cell.change === undefined
      ? ''
      : precise
        ? `${cell.change > 0 ? '+' : ''}${cell.change}%`
        : formatChange(cell.change);
  return [cell.metric, ...cellValues(cell, exact), change];
}
