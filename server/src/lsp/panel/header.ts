import { messagesOf } from '../../common/notice';
import { capitalised, counted, firstFew } from '../../common/wording';
import { changeOf } from '../../judge/crossing';
import type { Judgement } from '../../judge/model';
import { formatApart, formatChange, formatValue } from '../../policy/units';
import type { Alert, Header } from '../../protocol/panel';
import { checkText, commentText, verdictText } from '../../render/summary';
import type { Comparison } from '../../results/comparison';
import type { Benchmark } from '../../service/model';
import type { ShownVerdict } from '../../service/verdicts';
import { statsOf } from '../../workspace/disk';
import { labelOf } from '../../workspace/paths';
import { commitLabel, conditionRows, sideLabels } from './conditions';

/** The header scrolls, so it can hold all the sentences that anyone would read. */
const MOST_LINES = 30;

const TOTALS = [
  ['Elapsed', 'elapsed', 'duration'],
  ['Allocated', 'allocated', 'bytes'],
  ['Peak memory', 'peak_rss', 'bytes'],
] as const;

/** The action that opens a file which cannot be read is this, followed by the failure's index. */
export const OPEN_FAILURE = 'failure ';

const NOTHING_JUDGED = 'Nothing is judged until this is fixed.';

export function headerOf(verdict: ShownVerdict): Header {
  const { benchmark, state, headline, failures, label } = verdict;
  const shown = { state, verdict: headline, name: benchmark?.name ?? label };
  if (!benchmark || failures.length > 0) {
    const nothing = { unsaved: false, totals: [], notes: [], sides: [], conditions: [] };
    const alerts = [...failureAlerts(verdict), ...(benchmark?.opened ? [OPENED] : [])];
    return { ...shown, ...nothing, check: NOTHING_JUDGED, alerts };
  }
  const { judgement, policy, recorded } = benchmark;
  const { comparison } = judgement;
  const created = Date.parse(comparison.head.createdAt ?? '');
  const check = [checkText(judgement), commentNews(judgement)].filter(Boolean).join(' ');
  return {
    ...shown,
    check: policy?.state === 'invalid' ? NOTHING_JUDGED : check,
    recorded:
      recorded &&
      judgement.policy &&
      `Recorded: ${verdictText(recorded)}. The list is a preview under ${policy?.label}.`,
    commits: commitsOf(comparison),
    // A checkout or a download makes an old result a new file.
    measuredAt: created || benchmark.modified,
    policy: policy && { text: policy.label, action: policy.path === undefined ? undefined : 'policy' },
    unsaved: policy?.unsaved ?? false,
    totals: totalsOf(comparison),
    alerts: alertsOf(verdict, benchmark),
    notes: firstFew(messagesOf(judgement.notes), MOST_LINES),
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
  return (base ? [base, head] : [head]).map((run) => commitLabel(run) ?? 'unknown').join(' → ');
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

const OPENED: Alert = {
  tone: 'info',
  title: 'These results were opened by hand.',
  lines: [],
  step: { id: 'closeResults', label: 'Close' },
};

/** Everything that qualifies a benchmark's verdict, gravest first. */
function alertsOf(
  { problems, warnings }: ShownVerdict,
  { judgement, notices, policy, dialect, opened }: Benchmark,
): Alert[] {
  const alerts: Alert[] = [];
  if (problems.length > 0) {
    const title = `${counted(problems.length, 'problem')}: the verdict cannot be trusted`;
    alerts.push({ tone: 'error', title, lines: firstFew(problems, MOST_LINES) });
  }
  if (warnings.length > 0) {
    const step =
      judgement.status === 'no_baseline' ? ({ id: 'runBenchmark', label: 'Run Benchmark…' } as const) : undefined;
    alerts.push({
      tone: 'warning',
      title: counted(warnings.length, 'warning'),
      lines: firstFew(warnings, MOST_LINES),
      step,
    });
  }
  alerts.push(...messagesOf(notices, 'note').map((title): Alert => ({ tone: 'info', title, lines: [] })));
  if (!policy) {
    const title = `Create a ${dialect} to ${judgement.comparison.recorded ? 'preview other rules' : 'judge these results'}.`;
    alerts.push({
      tone: 'info',
      title,
      lines: [],
      step: { id: 'createPolicy', label: `Create ${capitalised(dialect)}` },
    });
  }
  return opened ? [...alerts, OPENED] : alerts;
}

function failureAlerts({ root, failures }: ShownVerdict): Alert[] {
  return failures.map(({ path, message }, index) => ({
    tone: 'error',
    title: message,
    lines: [],
    // An editor cannot open a folder.
    link: statsOf(path)?.isFile()
      ? { text: `Open ${labelOf(root, path)}`, action: `${OPEN_FAILURE}${index}` }
      : undefined,
  }));
}
