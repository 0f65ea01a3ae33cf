import pc from 'picocolors';
import { type State, worstState } from '../common/state';
import { counted } from '../common/wording';
import { renderSarif } from './annotations';
import { renderJson } from './json';
import { markdownTable, renderMarkdown, SIGNS } from './markdown';
import type { Report } from './report';
import { verdictText } from './summary';
import { name, plainTable, word } from './terminal';
import { renderText, STATE_COLOURS } from './text';

const STATE_NAMES: Readonly<Record<State, string>> = {
  invalid: 'invalid',
  regressed: 'regressed',
  not_judged: 'not judged',
  passed_with_warnings: 'passed with warnings',
  passed: 'passed',
};

const COLUMNS = [name('Benchmark'), word('Verdict')];

export function projectJson(reports: readonly Report[]): object {
  return { state: stateOf(reports), benchmarks: reports.map(renderJson) };
}

/** Each benchmark in full, then a line for each, and the whole project's verdict last. */
export function projectText(reports: readonly Report[], coloured: boolean): string {
  const colours = pc.createColors(coloured);
  const verdict = colours.bold(colours[STATE_COLOURS[stateOf(reports)]](`${headlineOf(reports)}.`));
  const summary = [...plainTable(COLUMNS, rowsOf(reports)), '', verdict].join('\n');
  return [...reports.map((report) => renderText(report, coloured)), `${summary}\n`].join('\n');
}

/** A benchmark that simply passed is only a line of the table. The others share the room of one comment. */
export function projectMarkdown(reports: readonly Report[]): string {
  const detailed = reports.filter(({ judgement, rows }) => judgement.state !== 'passed' || rows !== 'findings');
  const summary = `## ${SIGNS[stateOf(reports)]} ${headlineOf(reports)}\n\n${markdownTable(COLUMNS, rowsOf(reports))}\n`;
  return [summary, ...detailed.map((report) => renderMarkdown(report, 1 / (detailed.length + 1)))].join('\n');
}

/** One log, with a run for each benchmark. */
export function projectSarif(reports: readonly Report[], version: string): object {
  const logs = reports.map((report) => renderSarif(report, version));
  return { ...logs[0], runs: logs.flatMap(({ runs }) => runs) };
}

function stateOf(reports: readonly Report[]): State {
  return worstState(reports.map(({ judgement }) => judgement.state));
}

/** `3 benchmarks: 1 regressed, 2 passed`. */
function headlineOf(reports: readonly Report[]): string {
  const parts = Object.entries(STATE_NAMES).flatMap(([state, words]) => {
    const { length } = reports.filter(({ judgement }) => judgement.state === state);
    return length > 0 ? `${length} ${words}` : [];
  });
  return `${counted(reports.length, 'benchmark')}: ${parts.join(', ')}`;
}

function rowsOf(reports: readonly Report[]): string[][] {
  return reports.map(({ benchmark, judgement }) => [benchmark, verdictText(judgement)]);
}
