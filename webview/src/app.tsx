import { useEffect, useRef, useState } from 'preact/hooks';
import { NO_FILTER, useChoices } from './choices';
import { DetailPane } from './detail/pane';
import { Empty } from './empty';
import { Alerts } from './header/alerts';
import { VerdictHeader } from './header/header';
import { act, listen, useAnswer } from './host';
import { List } from './list/list';
import { Toolbar } from './list/toolbar';
import { FIRST_WINDOW } from './list/use-window';
import { Prose } from './prose';

export function App() {
  const [choices, choose] = useChoices();
  const [wanted, setWanted] = useState(FIRST_WINDOW);
  const list = useRef<HTMLDivElement>(null);
  const { filter, selected } = choices;
  const answer = useAnswer('view', { benchmark: choices.benchmark, filter, selected, ...wanted });
  const view = answer.result;

  useEffect(
    () =>
      listen((message) => {
        if (message.type !== 'show') return;
        const { benchmark, section } = message.target;
        choose(benchmark === undefined ? {} : { benchmark }, section === undefined ? {} : { ...NO_FILTER, section });
      }),
    [],
  );

  // Once shown, a benchmark stays, although an edit may give another the worst verdict.
  useEffect(() => {
    if (view?.kind === 'results' && choices.benchmark === undefined) choose({ benchmark: view.benchmark });
  }, [view]);

  if (answer.error !== undefined) {
    const lines = [answer.error, 'The panel fills again when the language server is back.'];
    return (
      <main class="empty">
        <h1>Results cannot be shown</h1>
        <Alerts alerts={[{ tone: 'error', title: 'The language server did not answer', lines }]} />
      </main>
    );
  }
  if (!view || !answer.params) return null;
  if (view.kind === 'empty') return <Empty view={view} />;

  const { benchmark } = view;
  const focusList = () => list.current?.focus();
  return (
    <main class="results">
      <VerdictHeader view={view} choices={choices} choose={choose} />
      <Toolbar view={view} filter={filter} choose={choose} onLeave={focusList} />
      <div class="panes">
        <List
          scroller={list}
          slice={view.slice}
          answered={answer.params}
          choices={choices}
          choose={choose}
          onWindow={setWanted}
          onOpen={(row, takeFocus) => act({ benchmark, row, action: 'open' }, takeFocus)}
        />
        {selected !== undefined && (
          <DetailPane
            benchmark={benchmark}
            row={selected}
            onSibling={({ id, group }) => {
              const folds = { ...filter.folds, [group]: 'all' as const };
              choose({ selected: id }, { status: undefined, section: undefined, folds });
              focusList();
            }}
            onClose={() => {
              choose({ selected: undefined });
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
