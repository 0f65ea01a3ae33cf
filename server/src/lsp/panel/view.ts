import { STATES } from '../../common/state';
import { findSection } from '../../policy/catalogue';
import { type Choice, type PanelQuery, type PanelView, type RowStatus, STATUSES } from '../../protocol/panel';
import { verdictText } from '../../render/summary';
import type { Benchmark } from '../../service/model';
import type { Session } from '../session';
import { groupsOf } from './groups';
import { failureAlerts, headerOf } from './header';
import { sliceOf } from './list';
import { STATUS_STYLES } from './statuses';

/** The header of one benchmark and a slice of its list, or where results were sought. */
export function viewOf(session: Session, query: PanelQuery): PanelView {
  const benchmarks = session.analysis.benchmarks;
  const projects = session.analysis.projects;
  const benchmark =
    benchmarks.find(({ id }) => id === query.benchmark) ??
    benchmarks.find(({ name }) => name === query.benchmark) ??
    benchmarks.toSorted((a, b) => badness(b) - badness(a))[0];
  if (!benchmark) {
    return {
      kind: 'empty',
      loading: projects.some(({ loading }) => loading),
      searched: projects.map(({ root, searched }) => ({ root, places: searched })),
      alerts: failureAlerts(projects),
    };
  }
  const { section, status } = query.filter;
  return {
    kind: 'results',
    benchmark: benchmark.id,
    benchmarks: benchmarks.map((each) => ({
      id: each.id,
      label: `${session.analysis.labelOf(each)}: ${verdictText(each.judgement)}`,
    })),
    header: headerOf(benchmark, projects),
    statuses: statusChoices(benchmark, status),
    only: section === undefined ? undefined : (findSection(section)?.title ?? section),
    slice: sliceOf(benchmark.judgement, query),
  };
}

function badness({ judgement }: Benchmark): number {
  return STATES.indexOf(judgement.state);
}

/** The chosen outcome stays on offer when its last row goes, so that the filter still says why the list is empty. */
function statusChoices({ judgement }: Benchmark, chosen: RowStatus | undefined): Choice<RowStatus>[] {
  const groups = groupsOf(judgement);
  return STATUSES.filter((id) => id === chosen || groups.some(({ counts }) => counts[id])).map((id) => ({
    id,
    label: STATUS_STYLES[id].label,
  }));
}
