import { scaleLinear } from 'd3-scale';
import { quantile } from 'simple-statistics';
import type { ChartStep, HistoryChart } from '../../common/history-chart';
import { type BenchmarkHistory, commitAt } from '../../history/report';
import type { Trend } from '../../history/trend';
import { formatValue } from '../../policy/units';
import { commitText, LEAST_SPAN, machineText, stepText, trendSummary } from './words';

export function chartOf(history: BenchmarkHistory, trend: Trend): HistoryChart {
  const { values, levels, unit } = trend;
  const x = scaleLinear([-0.5, values.length - 0.5], [0, 100]);
  const y = scaleLinear(domainOf(trend), [100, 0]).nice(3).clamp(true);
  const at = (index: number, value: number) => `${Math.round(10 * x(index))} ${Math.round(10 * y(value))}`;
  const steps = trend.steps.map((step): ChartStep => {
    const { id, url, date } = commitAt(history, trend, step.index);
    return {
      x: x(step.index - 0.5),
      worse: step.worse,
      shared: step.shared,
      commit: id,
      url,
      date: date.slice(0, 10),
      text: stepText(step),
    };
  });
  return {
    title: `${trend.metric.name} on ${machineText(trend)}`,
    summary: `${trendSummary(trend)}.`,
    // A stroke of no length is drawn as a dot, which stays round however the plot is stretched.
    values: values.map((value, index) => `M${at(index, value)}h0`).join(''),
    levels: levels.map(({ start, end, first, last }) => `M${at(start - 0.5, first)}L${at(end - 0.5, last)}`).join(''),
    ticks: y.ticks(3).map((value) => ({ y: y(value), text: formatValue(value, unit) })),
    ends: [commitText(commitAt(history, trend, 0)), commitText(commitAt(history, trend, -1))],
    steps,
  };
}

/** A far outlier is drawn at the edge, so that it does not flatten the rest. */
function domainOf({ values, levels }: Trend): [number, number] {
  const usual = [...quantile([...values], [0.02, 0.98]), ...levels.flatMap(({ first, last }) => [first, last])];
  const [low, high] = [Math.min(...usual), Math.max(...usual)];
  const margin = Math.max((high - low) / 10, (Math.abs(high) * LEAST_SPAN - (high - low)) / 2) || 1;
  return [low < 0 ? low - margin : Math.max(0, low - margin), high + margin];
}
