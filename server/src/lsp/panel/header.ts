import { messagesOf } from '../../common/notice';
import type { State } from '../../common/state';
import { capitalised, counted } from '../../common/wording';
import { changeOf } from '../../judge/crossing';
import type { Judgement } from '../../judge/model';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { Alert, Header, Tone } from '../../protocol/panel';
import { checkText, commentText, verdictText } from '../../render/summary';
import type { Comparison } from '../../results/comparison';
import type { Benchmark, Project } from '../../service/model';
import { commitOf, conditionRows, sideLabels } from './conditions';

const TONES: Record<State, Tone> = {
  passed: 'good',
  passed_with_warnings: 'warning',
  not_judged: 'quiet',
  regressed: 'error',
  invalid: 'error',
};

const TOTALS = [
  ['Elapsed', 'elapsed', 'duration'],
  ['Allocated', 'allocated', 'bytes'],
  ['Peak memory', 'peak_rss', 'bytes'],
] as const;

export function headerOf(benchmark: Benchmark, projects: readonly Project[]): Header {
  const { judgement, policy, recorded } = benchmark;
  const { comparison } = judgement;
  const created = Date.parse(comparison.head.createdAt ?? '');
  return {
    tone: TONES[judgement.state],
    verdict: verdictText(judgement),
    check: [checkText(judgement), commentNews(judgement)].filter(Boolean).join(' '),
    recorded:
      recorded &&
      judgement.policy &&
      `Recorded: ${verdictText(recorded)}. The list is a preview under ${policy?.label}.`,
    name: benchmark.name,
    commits: commitsOf(comparison),
    // A checkout or a download makes an old result a new file.
    measuredAt: created || benchmark.modified,
    policy: policy && { text: policy.label, action: policy.path === undefined ? undefined : 'policy' },
    unsaved: policy?.unsaved ?? false,
    totals: totalsOf(comparison),
    alerts: [...failureAlerts(projects.filter(({ root }) => root === benchmark.root)), ...alertsOf(benchmark)],
    notes: firstFew(messagesOf(judgement.notes), 30),
    sides: sideLabels(comparison.baselines.length),
    conditions: conditionRows(benchmark),
  };
}

/** A comment is always posted unless the policy says otherwise, and only then is it worth a sentence. */
function commentNews(judgement: Judgement): string | undefined {
  return judgement.policy?.prComment.value === 'on_change' ? commentText(judgement) : undefined;
}

function commitsOf({ baselines: [base], head }: Comparison): string | undefined {
  if (!head.commit && !base?.commit) return undefined;
  return (base ? [base, head] : [head]).map((run) => commitOf(run) ?? 'unknown').join(' → ');
}

function totalsOf({ baselines: [base], head }: Comparison): Header['totals'] {
  return TOTALS.flatMap(([label, field, unit]) => {
    const [before, after] = [base?.totals?.[field], head.totals?.[field]];
    if (after === undefined) return [];
    if (before === undefined) return [{ label, text: formatValue(after, unit) }];
    const text = `${formatValue(after, unit)} (${formatChange(changeOf(before, after))})`;
    return [{ label, text, sides: formatApart(before, after, unit).join(' → ') }];
  });
}

/** Everything that qualifies a benchmark's verdict, gravest first. */
function alertsOf({ judgement, notices, policy, dialect, opened }: Benchmark): Alert[] {
  const problems = judgement.problems.map(({ message }) => message);
  const warnings = messagesOf(judgement.warnings);
  const alerts: Alert[] = messagesOf(notices).map((title) => ({ tone: 'warning', title, lines: [] }));
  if (problems.length > 0) {
    const title = `${counted(problems.length, 'problem')}: the verdict cannot be trusted`;
    alerts.unshift({ tone: 'error', title, lines: firstFew(problems, 5) });
  }
  if (warnings.length > 0) {
    const step =
      judgement.status === 'no_baseline' ? ({ id: 'runBenchmark', label: 'Run Benchmark…' } as const) : undefined;
    alerts.push({ tone: 'warning', title: counted(warnings.length, 'warning'), lines: firstFew(warnings, 5), step });
  }
  if (!policy) {
    const title = `Create a ${dialect} to ${judgement.comparison.recorded ? 'preview other rules' : 'judge these results'}.`;
    alerts.push({
      tone: 'info',
      title,
      lines: [],
      step: { id: 'createPolicy', label: `Create ${capitalised(dialect)}` },
    });
  }
  if (opened) {
    alerts.push({
      tone: 'info',
      title: 'These results were opened by hand.',
      lines: [],
      step: { id: 'closeResults', label: 'Close' },
    });
  }
  return alerts;
}

export function failureAlerts(projects: readonly Project[]): Alert[] {
  const lines = projects.flatMap(({ failures }) => failures.map(({ message }) => message));
  if (lines.length === 0) return [];
  return [{ tone: 'error', title: `${counted(lines.length, 'file')} could not be read`, lines: firstFew(lines, 5) }];
}

/** A run can have a problem or a note for each of its entries. */
function firstFew(lines: readonly string[], limit: number): readonly string[] {
  if (lines.length <= limit + 1) return lines;
  return [...lines.slice(0, limit), `And ${lines.length - limit} more, which \`hotpath-lens compare\` lists.`];
}
