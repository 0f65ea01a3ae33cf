import type { EmptyView } from '../../server/src/protocol/panel';
import { Alerts } from './header/alerts';
import { Prose } from './prose';
import { StepButton } from './step-button';

export function Empty({ view }: { readonly view: EmptyView }) {
  if (view.loading) {
    return (
      <main class="empty" aria-busy="true">
        <h1>Reading results…</h1>
      </main>
    );
  }
  return (
    <main class="empty">
      <h1>No results yet</h1>
      <Alerts alerts={view.alerts} />
      <p>
        Measure your program, open a result that you have, or fetch what CI found. New results appear by themselves.
      </p>
      <div class="buttons">
        <StepButton step="openResults" primary />
        <StepButton step="run" />
        <StepButton step="fetchComparison" />
      </div>
      {view.searched.length === 0 && <p class="quiet">No folder is open, so there was nowhere to look.</p>}
      {view.searched.map(({ root, places }) => (
        <div key={root}>
          <h2>
            Looked in <code>{root}</code>
          </h2>
          <ul>
            {places.map((place) => (
              <li key={place}>
                <Prose text={place} />
              </li>
            ))}
          </ul>
        </div>
      ))}
    </main>
  );
}
