import { capitalised, counted } from '../../common/wording';
import type { Alert } from '../../protocol/panel';
import { shortfallsOf } from '../../render/summary';
import type { Benchmark, ProjectState } from '../session';

/** Everything that qualifies a benchmark's verdict, gravest first. */
export function alertsOf({ judgement, notices, policy, dialect, opened }: Benchmark): Alert[] {
  const problems = judgement.problems.map(({ message }) => message);
  const incomplete = shortfallsOf(judgement);
  const alerts: Alert[] = notices.map((title) => ({ tone: 'warning', title, lines: [] }));
  if (problems.length > 0) {
    const title = `${counted(problems.length, 'problem')}: the verdict cannot be trusted`;
    alerts.unshift({ tone: 'error', title, lines: firstFew(problems, 5) });
  }
  if (incomplete.length > 0) {
    const step =
      judgement.status === 'no_baseline' ? ({ id: 'runBenchmark', label: 'Run Benchmark…' } as const) : undefined;
    alerts.push({ tone: 'warning', title: 'The verdict is incomplete', lines: firstFew(incomplete, 5), step });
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

export function failureAlerts(projects: readonly ProjectState[]): Alert[] {
  const lines = projects.flatMap(({ failures }) => failures.map(({ message }) => message));
  if (lines.length === 0) return [];
  return [{ tone: 'error', title: `${counted(lines.length, 'file')} could not be read`, lines: firstFew(lines, 5) }];
}

/** A run can have a problem or a note for each of its entries. */
export function firstFew(lines: readonly string[], limit: number): readonly string[] {
  if (lines.length <= limit + 1) return lines;
  return [...lines.slice(0, limit), `And ${lines.length - limit} more, which \`hotpath-lens compare\` lists.`];
}
