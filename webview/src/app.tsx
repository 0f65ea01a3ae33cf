import { useEffect, useRef, useState } from 'preact/hooks';
import { DetailPane } from './detail/pane';
import { Empty } from './empty';
import { Alerts } from './header/alerts';
import { VerdictHeader } from './header/header';
import { act, listen, useRequest } from './host';
import { List } from './list/list';
import { Toolbar } from './list/toolbar';
import { FIRST_WINDOW } from './list/use-window';
import { Prose } from './prose';
import { NO_FILTER, useViewState } from './view-state';

export function App() {
  const [state, update] = useViewState();
  const [listWindow, setListWindow] = useState(FIRST_WINDOW);
  const list = useRef<HTMLDivElement>(null);
  const { filter, selected } = state;
  const reply = useRequest('view', { benchmark: state.benchmark, filter, selected, ...listWindow });
  const view = reply.result;

  useEffect(
    () =>
      listen((message) => {
        if (message.type !== 'show') return;
        const { benchmark, section } = message.target;
        update(benchmark === undefined ? {} : { benchmark }, section === undefined ? {} : { ...NO_FILTER, section });
      }),
    [],
  );

  // Once shown, a benchmark stays, although an edit may give another the worst verdict.
  useEffect(() => {
    if (view?.kind === 'results' && state.benchmark === undefined) update({ benchmark: view.benchmark });
  }, [view]);

  if (reply.error !== undefined) {
    const lines = [reply.error, 'The panel fills again when the language server is back.'];
    return (
      <main class="empty">
        <h1>Results cannot be shown</h1>
        <Alerts alerts={[{ tone: 'error', title: 'The language server did not answer', lines }]} />
      </main>
    );
  }
  if (!view || !reply.params) return null;
  if (view.kind === 'empty') return <Empty view={view} />;

  const { benchmark } = view;
  const focusList = () => list.current?.focus();
  return (
    <main class="results">
      <VerdictHeader view={view} state={state} update={update} />
      <Toolbar view={view} filter={filter} update={update} onLeave={focusList} />
      <div class="panes">
        <List
          scroller={list}
          slice={view.slice}
          query={reply.params}
          state={state}
          update={update}
          onWindow={setListWindow}
          onOpen={(row, takeFocus) => act({ benchmark, row, action: 'open' }, takeFocus)}
        />
        {selected !== undefined && (
          <DetailPane
            benchmark={benchmark}
            row={selected}
            onSibling={({ id, group }) => {
              const folds = { ...filter.folds, [group]: 'all' as const };
              update({ selected: id }, { status: undefined, section: undefined, folds });
              focusList();
            }}
            onClose={() => {
              update({ selected: undefined });
              focusList();
            }}
          />
        )}
      </div>
      <Notice about={`${benchmark} ${selected}`} />
    </main>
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
