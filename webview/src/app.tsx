import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { PanelQuery, ResultsView } from '../../server/src/protocol/panel';
import { DetailPane } from './detail/pane';
import { Empty } from './empty';
import { FlamePageView } from './flame/page';
import { Alerts } from './header/alerts';
import { VerdictHeader } from './header/header';
import { act, listen, useRequest } from './host';
import { List } from './list/list';
import { Toolbar } from './list/toolbar';
import { FIRST_WINDOW, type ListWindow } from './list/use-window';
import { Panes } from './panes';
import { Prose } from './prose';
import { NO_FILTER, showing, type Update, useViewState, type ViewState } from './view-state';

export function App() {
  const [state, update] = useViewState();
  const [listWindow, setListWindow] = useState(FIRST_WINDOW);
  const { benchmark, filter, selected, flame } = state;
  const { result: view, params: query, error } = useRequest('view', { benchmark, filter, selected, ...listWindow });

  useLayoutEffect(
    () =>
      listen((message) => {
        if (message.type !== 'show') return;
        const { target } = message;
        update({ flame: target.flame, suspect: { rank: target.suspect ?? 1 } });
        if (target.benchmark !== undefined && target.benchmark !== benchmark) update(...showing(target.benchmark));
        if (target.section !== undefined) update({}, { ...NO_FILTER, section: target.section });
      }),
    [benchmark],
  );

  // Once shown, a benchmark stays, although an edit may give another the worst verdict.
  useEffect(() => {
    if (view?.kind === 'results' && benchmark === undefined) update({ benchmark: view.benchmark });
  }, [view]);

  if (error !== undefined) {
    const lines = [error, 'The panel fills again when the language server is back.'];
    return (
      <main class="empty">
        <h1>Results cannot be shown</h1>
        <Alerts alerts={[{ tone: 'error', title: 'The language server did not answer', lines }]} />
      </main>
    );
  }
  if (flame !== undefined) {
    return (
      <main class="results">
        <FlamePageView key={flame} id={flame} suspect={state.suspect} update={update} />
        <Notice about={flame} />
      </main>
    );
  }
  if (!view || !query) return null;
  if (view.kind === 'empty') return <Empty view={view} />;
  return (
    <main class="results">
      <VerdictHeader view={view} state={state} update={update} />
      {view.hasRows && <Rows view={view} query={query} state={state} update={update} onWindow={setListWindow} />}
      <Notice about={`${view.benchmark} ${selected}`} />
    </main>
  );
}

interface RowsProps {
  readonly view: ResultsView;
  readonly query: PanelQuery;
  readonly state: ViewState;
  readonly update: Update;
  readonly onWindow: (listWindow: ListWindow) => void;
}

function Rows({ view, query, state, update, onWindow }: RowsProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const { benchmark } = view;
  const { filter, detailed: row } = state;
  const { result: detail, params: shown, error } = useRequest('detail', row === undefined ? row : { benchmark, row });
  const focusList = () => scroller.current?.focus();
  const list = (
    <List
      scroller={scroller}
      slice={view.slice}
      query={query}
      state={state}
      update={update}
      onWindow={onWindow}
      onOpen={(row, takeFocus) => act({ benchmark, row, action: 'open' }, takeFocus)}
    />
  );
  const details = detail && shown && (
    <DetailPane
      detail={detail}
      shown={shown}
      onSibling={({ id, group }) => {
        const folds = { ...filter.folds, [group]: 'all' as const };
        update({ selected: id, detailed: id }, { status: undefined, section: undefined, folds });
        focusList();
      }}
      onClose={() => {
        update({ selected: undefined, detailed: undefined });
        focusList();
      }}
    />
  );
  const failure = error !== undefined && <p class="detail">The details cannot be shown: {error}</p>;
  return (
    <>
      <Toolbar view={view} filter={filter} update={update} onLeave={focusList} />
      <Panes scroller={scroller} list={list} details={row !== undefined && (failure || details)} />
    </>
  );
}

const SHOWN_MS = 6000;

/** What came of the last action, for a few seconds or until another row is chosen. Screen readers announce it. */
function Notice({ about }: { readonly about: string }) {
  const [notice, setNotice] = useState<{ text: string }>();
  useEffect(() => listen((message) => message.type === 'notice' && setNotice(message)), []);
  useEffect(() => setNotice(undefined), [about]);
  useEffect(() => {
    const timer = setTimeout(() => setNotice(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [notice]);
  return (
    <div class="notice" role="status">
      {notice && <Prose text={notice.text} />}
    </div>
  );
}
