import type { EmptyView } from '../../server/src/protocol/panel';
import { StepButton } from './controls';
import { Alerts } from './header/alerts';

const PROFILE = `HOTPATH_OUTPUT_FORMAT=json \\
HOTPATH_OUTPUT_PATH=hotpath.json \\
cargo run --release --features hotpath`;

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
      <p>Open results that you already have, from hotpath or from a benchmark tool such as Criterion.</p>
      <div class="buttons">
        <StepButton id="openResults" label="Open Results…" primary />
        <StepButton id="runBenchmark" label="Run Benchmark…" />
        <StepButton id="fetchComparison" label="Fetch Comparison from CI…" />
      </div>
      <p>If your program uses hotpath, profile it, and its report appears here by itself:</p>
      <pre class="command">{PROFILE}</pre>
      {view.searched.length === 0 && <p class="quiet">No folder is open, so there was nowhere to look.</p>}
      {view.searched.map(({ root, places }) => (
        <div key={root}>
          <h2>
            Looked in <code>{root}</code>
          </h2>
          <ul>
            {places.map((place) => (
              <li key={place}>
                <code>{place}</code>
              </li>
            ))}
          </ul>
        </div>
      ))}
    </main>
  );
}
