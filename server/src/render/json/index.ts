import { messagesOf } from '../../common/notice';
import { changeOf } from '../../judge/crossing';
import type { BudgetCheck, Judgement } from '../../judge/model';
import { findResource } from '../../policy/catalogue';
import type { Pair, Recorded, Verdict } from '../../results/comparison';
import type { Entry, Run } from '../../results/model';
import { sharedRounds } from '../../results/rounds';
import { publicWarning, storedNotices, storedProblem } from '../../results/stored/notices';
import { type StoredRun, storable } from '../../results/stored/run';
import { FORMAT_VERSION } from '../../results/stored/version';
import { explanationJson } from '../causes';
import { listedChecks, listedRows, type Report } from '../report';
import { type Figures, figuresFor, kindOf, sectionJson } from './section';

/** hotpath's comparison JSON with our additions, so that scripts written for it work and it loads back. */
export function renderJson(asked: Report): object {
  const { judgement } = asked;
  const { comparison, verdict, budgets } = judgement;
  const { recorded } = comparison;
  const report = { ...asked, rows: narrowest(asked.rows, recorded?.rows ?? 'all') };
  const figures = figuresFor(asked.precise && recorded?.exact !== false);
  const [base] = comparison.baselines;
  return {
    repository: recorded?.repository ?? null,
    benchmark: report.benchmark,
    head: recorded?.envelope.head ?? summaryOf(comparison.head, report),
    base: recorded?.envelope.base ?? (base ? { report: summaryOf(base, report), branch_point: null } : null),
    rows: report.rows,
    state: judgement.state,
    warnings: judgement.warnings.map(publicWarning),
    rounds: sharedRounds(comparison.head, comparison.baselines)?.count,
    verdict: verdictJson(verdict),
    recorded_verdict: recorded && verdictJson(recorded.verdict),
    check: judgement.check,
    comment: judgement.comments,
    problems: judgement.problems.map(storedProblem),
    incomplete: judgement.incomplete,
    budgets:
      recorded?.unreadable?.side === 'head'
        ? null
        : {
            rules: budgets.rules,
            broken: verdict.budgetsBroken,
            findings: listedChecks(report).map((check) => checkJson(check, figures, recorded?.exact !== false)),
            notes: budgets.notes,
          },
    result: resultOf(report, figures),
    explanation: report.causes && explanationJson(report.causes.explanation),
    dashboard_url: recorded?.envelope.dashboard_url ?? null,
    lens: lensOf(report),
  };
}

function verdictJson({
  judged,
  regressed,
  regressions,
  improvements,
  budgetsBroken,
  inconclusive,
  invalid,
}: Verdict): object {
  return { judged, regressed, regressions, improvements, budgets_broken: budgetsBroken, inconclusive, invalid };
}

/** A saved comparison cannot list more than the one that it was read from. */
function narrowest(...filters: Recorded['rows'][]): Recorded['rows'] {
  return filters.includes('findings') ? 'findings' : filters.includes('advisory') ? 'advisory' : 'all';
}

function summaryOf(run: Run, { benchmark, policyFile }: Report): object {
  return {
    benchmark,
    commit_sha: run.commit ?? null,
    hotpath_version: (run.tool === 'hotpath' ? run.conditions.toolVersion : undefined) ?? null,
    policy_path: policyFile ?? run.embeddedPolicy?.path ?? null,
    created_at: run.createdAt ?? null,
  };
}

function resultOf(report: Report, figures: Figures): object {
  const { status, sections, skipped, notes, warnings, incomplete, budgets, comparison } = report.judgement;
  if (status === 'unreadable') return { status, hotpath_version: null, ...comparison.recorded?.unreadable };
  // A script that knows only hotpath's fields must still see that something went unjudged.
  const doubts = messagesOf(warnings).filter((message) => !budgets.notes.includes(message));
  const allNotes = [...new Set([...messagesOf(notes), ...incomplete, ...doubts])];
  if (status === 'no_baseline') return { status, notes: allNotes };
  return {
    status,
    totals: totalsOf(report.judgement, figures),
    sections: sections.map((section) => sectionJson(section, report.rows, figures)),
    skipped,
    notes: allNotes,
  };
}

function totalsOf({ comparison }: Judgement, figures: Figures): object {
  const units = { elapsed: 'duration', allocated: 'bytes', peak_rss: 'bytes' } as const;
  const total = (name: keyof typeof units) => {
    const [base, head] = [comparison.baselines[0]?.totals?.[name], comparison.head.totals?.[name]];
    if (base === undefined || head === undefined) return null;
    return {
      base: figures.value(base, units[name]),
      head: figures.value(head, units[name]),
      change_percent: figures.change(changeOf(base, head)),
    };
  };
  return { elapsed: total('elapsed'), allocated: total('allocated'), peak_rss: total('peak_rss') };
}

function checkJson(check: BudgetCheck, figures: Figures, exact: boolean): object {
  const { entity, section, limit, actual, strict } = check;
  return {
    resource: check.resource,
    rule: check.ruleIndex,
    pattern: check.pattern,
    message: check.message ?? null,
    entity: entity ? { key: entity.key, name: entity.key, location: entity.location ?? null } : null,
    check:
      check.metric === undefined
        ? { on: 'count', name: findResource(check.resource)?.countKey ?? 'count', implied: check.implied }
        : { on: 'column', family: section?.family, kind: section && kindOf(section), column: check.metric },
    bound: check.bound,
    unit: check.unit,
    limit: figures.value(limit, check.unit),
    actual: figures.value(actual, check.unit),
    broken: check.broken,
    lens: exact
      ? {
          limit,
          actual,
          strict,
          sanity: check.sanity || undefined,
          relative_to: check.relativeTo,
          origin: entity?.origin,
        }
      : undefined,
  };
}

/** What the listed rows need in order to be judged again alike: the policy, and their exact values on every side. */
function lensOf({ judgement, rows }: Report): object {
  const { comparison, policy, sections } = judgement;
  const { recorded } = comparison;
  const reduced = (run: Run, entryOf: (pair: Pair) => Entry | undefined): StoredRun => {
    if (rows === 'all') return storable(run);
    const tables = run.tables.map((table) => {
      const section = sections.find(({ paired }) => paired.id === table.section);
      const entries = section ? listedRows(section, rows).map(({ pair }) => entryOf(pair)) : [];
      return { ...table, entries: entries.filter((entry) => entry !== undefined) };
    });
    return { ...storable(run), tables };
  };
  // Rows that an earlier saved comparison left out were judged by its policy, not by this one.
  const inherited = recorded && (recorded.rows !== 'all' || !policy);
  return {
    version: FORMAT_VERSION,
    policy: inherited ? recorded.policy : policy && { source: policy.text, dialect: policy.dialect },
    runs:
      recorded?.exact === false
        ? undefined
        : {
            head: reduced(comparison.head, ({ head }) => head),
            baselines: comparison.baselines.map((run, side) => reduced(run, ({ bases }) => bases[side])),
            ...storedNotices(comparison.notices),
          },
  };
}
