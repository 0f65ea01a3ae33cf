// The panel and the HTML page draw the same chart. Each gives history-chart.css its own colours.
import type { ComponentChildren } from 'preact';

/** One series, ready to draw. Positions are percentages of the plot, from its top left corner. */
export interface HistoryChart {
  /** Such as "avg on Apple M2, 8 cores, Darwin". */
  readonly title: string;
  /** A sentence that says what the picture shows. */
  readonly summary: string;
  /** SVG paths of the measured values, and of the levels that were found, in thousandths of the plot. */
  readonly values: string;
  readonly levels: string;
  readonly ticks: readonly { readonly y: number; readonly text: string }[];
  /** The first commit and the last. */
  readonly ends: readonly [string, string];
  readonly steps: readonly ChartStep[];
}

export interface ChartStep {
  readonly x: number;
  readonly worse: boolean;
  readonly shared: boolean;
  /** The first commit that was measured at the new level. */
  readonly commit: string;
  readonly url?: string;
  readonly date: string;
  /** Such as "+25%, worse". */
  readonly text: string;
}

interface Props {
  readonly chart: HistoryChart;
  /** What follows a step's line in the list. */
  readonly actions?: (step: ChartStep) => ComponentChildren;
}

export function Chart({ chart, actions }: Props) {
  return (
    <figure class="history">
      <figcaption>{chart.summary}</figcaption>
      <div class="history-plot">
        <svg role="img" aria-label={`${chart.title}: ${chart.summary}`}>
          {chart.ticks.map(({ y, text }) => (
            <g key={y}>
              <line class="history-grid" x1="0" x2="100%" y1={`${y}%`} y2={`${y}%`} />
              <text x="-6" y={`${y}%`}>
                {text}
              </text>
            </g>
          ))}
          <svg viewBox="0 0 1000 1000" preserveAspectRatio="none" aria-hidden="true">
            <path class="history-values" d={chart.values} />
            <path class="history-levels" d={chart.levels} />
          </svg>
          {chart.steps.map((step) => (
            <line
              key={step.commit}
              class={`history-mark ${toneOf(step)}`}
              x1={`${step.x}%`}
              x2={`${step.x}%`}
              y1="0"
              y2="100%"
            >
              <title>{`${step.commit.slice(0, 7)}: ${step.text}`}</title>
            </line>
          ))}
        </svg>
        <p class="history-ends">
          <span>{chart.ends[0]}</span>
          <span>{chart.ends[1]}</span>
        </p>
      </div>
      {chart.steps.length > 0 && (
        <ul class="history-steps" aria-label="Steps">
          {chart.steps.map((step) => (
            <li key={step.commit} class={toneOf(step)}>
              <span class="history-change">{step.text}</span>
              <span>
                at <code>{step.url ? <a href={step.url}>{step.commit.slice(0, 7)}</a> : step.commit.slice(0, 7)}</code>{' '}
                ({step.date})
              </span>
              {actions?.(step)}
            </li>
          ))}
        </ul>
      )}
    </figure>
  );
}

function toneOf({ worse, shared }: ChartStep): string {
  return shared ? 'shared' : worse ? 'worse' : 'better';
}
