import { render } from 'preact-render-to-string';
import { Chart } from '../../common/history-chart';
import CHART_STYLE from '../../common/history-chart.css' with { type: 'text' };
import type { BenchmarkHistory, HistoryReport } from '../../history/report';
import type { Trend } from '../../history/trend';
import { noticeLines } from '../terminal';
import { chartOf } from './chart-data';
import { headlineOf, OUTCOME_WORDS, worstFirst } from './words';

const STYLE = `
:root {
  color-scheme: light dark;
  --history-quiet: light-dark(#59636e, #9da7b3);
  --history-level: light-dark(#0969da, #58a6ff);
  --history-worse: light-dark(#cf222e, #ff7b72);
  --history-better: light-dark(#1a7f37, #56d364);
  --history-shared: light-dark(#9a6700, #e3b341);
}
body { max-width: 1400px; margin: 24px auto; padding: 0 20px; font: 14px/1.45 system-ui, sans-serif; }
h1 { padding-left: 12px; border-left: 6px solid var(--history-shared); font-size: 22px; }
h1.regressed { border-color: var(--history-worse); }
h1.passed { border-color: var(--history-better); }
h3 { margin: 0; font-size: 14px; overflow-wrap: anywhere; }
section { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(420px, 100%), 1fr)); gap: 16px; }
article { padding: 12px 14px 2px; border: 1px solid light-dark(#d1d9e0, #3d444d); border-radius: 6px; }
article.regressed { border-color: var(--history-worse); }
article > p { margin: 0 0 6px; color: var(--history-quiet); }
article.regressed strong { color: var(--history-worse); }
${CHART_STYLE}`;

/** One page that runs no script and loads nothing. */
export function historyPage(report: HistoryReport): string {
  return `<!doctype html>\n${render(<Page report={report} />)}\n`;
}

function Page({ report }: { readonly report: HistoryReport }) {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>Performance history</title>
        <style dangerouslySetInnerHTML={{ __html: STYLE }} />
      </head>
      <body>
        <main>
          <h1 class={report.state}>{headlineOf(report)}</h1>
          {noticeLines(report.notices).map((line) => (
            <p key={line}>
              {line.split('`').map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}
            </p>
          ))}
          {report.benchmarks.map((history) => [
            <h2 key="name">{history.benchmark}</h2>,
            <section key="series">
              {worstFirst(history.trends).map((trend, index) => (
                <Series key={index} history={history} trend={trend} />
              ))}
            </section>,
          ])}
        </main>
      </body>
    </html>
  );
}

function Series({ history, trend }: { readonly history: BenchmarkHistory; readonly trend: Trend }) {
  const chart = chartOf(history, trend);
  return (
    <article class={trend.outcome}>
      <h3>{trend.key}</h3>
      <p>
        <strong>{OUTCOME_WORDS[trend.outcome]}</strong> {trend.section}, {chart.title}
      </p>
      <Chart chart={chart} />
    </article>
  );
}
