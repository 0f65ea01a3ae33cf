import pc from 'picocolors';
import type { Notice } from '../common/notice';
import type { State } from '../common/state';
import type { Outcome } from '../results/comparison';
import { causesLines } from './causes';
import { escapeControls } from './escape';
import type { Report } from './report';
import { checkText, commentText, verdictText } from './summary';
import { type Grid, gridsOf } from './tables';
import { plainRows } from './terminal';

type Colours = ReturnType<typeof pc.createColors>;

export const STATE_COLOURS = {
  passed: 'green',
  passed_with_warnings: 'yellow',
  not_judged: 'gray',
  regressed: 'red',
  invalid: 'red',
} as const satisfies Record<State, keyof Colours>;

/** A judgement for a terminal. The verdict comes last, where the eye is when the command ends. */
export function renderText(report: Report, coloured: boolean): string {
  const colours = pc.createColors(coloured);
  const { judgement } = report;
  const list = (paint: (text: string) => string, notices: readonly Notice[]) =>
    notices.map(({ severity, message }) => `${paint(`${severity}:`)} ${escapeControls(message)}`);
  const paint = colours[STATE_COLOURS[judgement.state]];
  const blocks = [
    inputsOf(report).map(([label, value]) => `${colours.dim(label.padEnd(10))} ${escapeControls(value)}`),
    ...gridsOf(report).map((grid) => gridLines(grid, colours)),
    report.causes ? causesLines(report.causes, colours) : [],
    [
      ...list(colours.dim, judgement.notes),
      ...list(colours.yellow, judgement.warnings),
      ...list(colours.red, judgement.problems),
    ],
    [
      [colours.bold(paint(`${verdictText(judgement)}.`)), checkText(judgement), commentText(judgement)]
        .filter(Boolean)
        .join(' '),
    ],
  ];
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}

/** What was judged, as labels and values. */
export function inputsOf({ benchmark, files, policyLabel, judgement }: Report): [label: string, value: string][] {
  const { recorded } = judgement.comparison;
  const sides = files.map((file, index): [string, string] => [
    recorded ? 'Comparison' : index === files.length - 1 ? 'Head' : 'Baseline',
    file,
  ]);
  return [
    ['Benchmark', benchmark],
    ...sides,
    [judgement.policy?.dialect === 'gate' ? 'Gate' : 'Policy', policyLabel ?? 'none'],
  ];
}

function gridLines(grid: Grid, colours: Colours): string[] {
  const title = `${colours.bold(grid.title)}  ${grid.summary}`;
  if (grid.lines.length === 0) return [title];
  const paints: Partial<Record<Outcome, (text: string) => string>> = {
    regression: colours.red,
    improvement: colours.green,
    inconclusive: colours.yellow,
  };
  const [heading = '', ...rows] = plainRows(
    grid.columns,
    grid.lines.map(({ cells }) => cells),
  );
  const painted = rows.map((row, index) => {
    const outcome = grid.lines[index]?.outcome;
    return (outcome && paints[outcome]?.(row)) ?? row;
  });
  return [title, colours.dim(heading), ...painted];
}
