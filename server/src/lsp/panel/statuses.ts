import { type RowStatus, STATUSES, type Tone } from '../../protocol/panel';

interface StatusStyle {
  readonly label: string;
  /** After a number, for one and for several. */
  readonly counted: readonly [one: string, many?: string];
  /** It is listed before the user asks for every row. */
  readonly notable?: true;
  /** In a judged section. An error that cannot fail the check is a warning. */
  readonly tone?: Tone;
}

export const STATUS_STYLES: Record<RowStatus, StatusStyle> = {
  regression: { label: 'Regression', counted: ['regression', 'regressions'], notable: true, tone: 'error' },
  broken: { label: 'Broken budget', counted: ['broken'], notable: true, tone: 'error' },
  inconclusive: { label: 'Inconclusive', counted: ['inconclusive'], notable: true, tone: 'warning' },
  improvement: { label: 'Improvement', counted: ['improvement', 'improvements'], notable: true, tone: 'good' },
  added: { label: 'Added', counted: ['added'], notable: true, tone: 'info' },
  removed: { label: 'Removed', counted: ['removed'], notable: true, tone: 'info' },
  holds: { label: 'Within budget', counted: ['holds', 'hold'] },
  unchanged: { label: 'Unchanged', counted: ['unchanged'] },
  too_few_calls: { label: 'Too few calls', counted: ['with too few calls'] },
  below_floor: { label: 'Below the floor', counted: ['below the floor'] },
  ignored: { label: 'Ignored', counted: ['ignored'] },
  measured: { label: 'Measured', counted: ['entry', 'entries'], tone: 'info' },
};

export type StatusCounts = Partial<Record<RowStatus, number>>;

/** "2 regressions, 14 unchanged", worst first. */
export function countsText(counts: StatusCounts): string {
  return STATUSES.flatMap((status) => {
    const count = counts[status];
    const [one, many = one] = STATUS_STYLES[status].counted;
    return count ? [`${count.toLocaleString('en')} ${count === 1 ? one : many}`] : [];
  }).join(', ');
}

export function toneOf(status: RowStatus, failsCheck: boolean): Tone {
  const { tone = 'quiet' } = STATUS_STYLES[status];
  return tone === 'error' && !failsCheck ? 'warning' : tone;
}

export function countStatuses(size: number, statusAt: (index: number) => RowStatus): StatusCounts {
  const counts: StatusCounts = {};
  for (let index = 0; index < size; index++) {
    const status = statusAt(index);
    counts[status] = (counts[status] ?? 0) + 1;
  }
  return counts;
}
