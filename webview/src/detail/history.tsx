import { Chart } from '../../../server/src/common/history-chart';
import type { EntryHistory } from '../../../server/src/protocol/panel-detail';
import { ActionLink } from '../controls';
import { Alerts } from '../header/alerts';

interface Props {
  readonly history: EntryHistory;
  readonly onAct: (action: string) => void;
}

/** A chart for each metric and machine. A step for the worse can be traced to its commit. */
export function HistoryCharts({ history, onAct }: Props) {
  const charts = history.charts.map((chart) => (
    <div key={chart.title} class="history-part">
      <h3>History of {chart.title}</h3>
      <Chart
        chart={chart}
        actions={({ worse, commit }) => worse && <FindCommit onClick={() => onAct(`find-commit ${commit}`)} />}
      />
    </div>
  ));
  const { warnings: lines } = history;
  return (
    <>
      {lines.length > 0 && <Alerts alerts={[{ tone: 'warning', title: 'The history is incomplete', lines }]} />}
      {charts}
    </>
  );
}

export function FindCommit({ onClick }: { readonly onClick: () => void }) {
  return <ActionLink onClick={onClick}>Find the commit</ActionLink>;
}
