import { findSection } from '../../policy/catalogue';
import { type Choice, type PanelQuery, type PanelView, type RowStatus, STATUSES } from '../../protocol/panel';
import type { Analysis } from '../../service/analysis';
import { verdictsOf, worstKnown } from '../../service/verdicts';
import { type Group, groupsOf } from './groups';
import { headerOf } from './header';
import { sliceOf } from './list';
import { STATUS_STYLES } from './statuses';

/** The header of one benchmark and a slice of its list, or where results were sought. */
export function viewOf(analysis: Analysis, query: PanelQuery): PanelView {
  const verdicts = verdictsOf(analysis);
  const verdict =
    verdicts.find(({ id }) => id === query.benchmark) ??
    verdicts.find(({ benchmark }) => benchmark && benchmark.name === query.benchmark) ??
    worstKnown(analysis);
  if (!verdict) {
    const searched = analysis.projects.map(({ root, searched }) => ({ root, places: searched }));
    const missing = analysis.projects.flatMap(({ headless }) => headless.map(({ message }) => message));
    const alerts = missing.map((title) => ({ tone: 'warning' as const, title, lines: [] }));
    return { kind: 'empty', loading: analysis.loading, searched, alerts };
  }
  const judged = verdict.failures.length === 0 ? verdict.benchmark : undefined;
  const { section, status } = query.filter;
  return {
    kind: 'results',
    benchmark: verdict.id,
    benchmarks: verdicts.map(({ id, label, headline, state }) => ({ id, label: `${label}: ${headline}`, state })),
    header: headerOf(verdict),
    hasRows: judged !== undefined,
    statuses: statusChoices(judged ? groupsOf(judged) : [], status),
    only: section === undefined ? undefined : (findSection(section)?.title ?? section),
    slice: judged ? sliceOf(judged, query) : { total: 0, start: 0, items: [] },
  };
}

/** The chosen outcome stays on offer when its last row goes, so that the filter still says why the list is empty. */
function statusChoices(groups: readonly Group[], chosen: RowStatus | undefined): Choice<RowStatus>[] {
  return STATUSES.filter((id) => id === chosen || groups.some(({ counts }) => counts[id])).map((id) => ({
    id,
    label: STATUS_STYLES[id].label,
  }));
}
