import { changeOf } from '../../judge/change';
import type { Judgement } from '../../judge/model';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { Header, Tone } from '../../protocol/panel';
import { checkText, commentText, notesOf, type Severity, severityOf, verdictText } from '../../render/summary';
import type { Comparison } from '../../results/comparison';
import type { Benchmark, ProjectState } from '../session';
import { alertsOf, failureAlerts, firstFew } from './alerts';
import { commitOf, conditionRows } from './conditions';
import { sideLabels } from './sides';

const TONES: Record<Severity, Tone> = {
  passed: 'good',
  incomplete: 'warning',
  unjudged: 'quiet',
  regressed: 'warning',
  invalid: 'error',
  failed: 'error',
};

const TOTALS = [
  ['Elapsed', 'elapsed', 'duration'],
  ['Allocated', 'allocated', 'bytes'],
  ['Peak memory', 'peak_rss', 'bytes'],
] as const;

export function headerOf(benchmark: Benchmark, projects: readonly ProjectState[]): Header {
  const { judgement, policy, recorded } = benchmark;
  const { comparison } = judgement;
  const created = Date.parse(comparison.head.createdAt ?? '');
  return {
    tone: TONES[severityOf(judgement)],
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
    notes: firstFew(notesOf(judgement), 30),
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
