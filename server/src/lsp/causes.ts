// Causes in the editor: the marks on suspect lines, and the ways to "Explain this regression" and "Measure again".
import {
  type CodeAction,
  CodeActionKind,
  type CodeLens,
  type Command,
  type Diagnostic,
  DiagnosticSeverity,
  type InlayHint,
  type Location,
  type Range,
} from 'vscode-languageserver/node';
import type { Subject } from '../answers';
import { benchmarkId } from '../common/benchmark-name';
import type { Suspect } from '../profile/model';
import { shortName } from '../profile/names';
import { COMMANDS, type RegressionArgument, SHOW_DOCUMENT } from '../protocol/commands';
import type { ShowArgument } from '../protocol/panel';
import type { RegressionFacts } from '../protocol/requests';
import { costText, pathText, suspectText } from '../render/causes';
import { escapeControls } from '../render/escape';
import type { Benchmark } from '../service/model';
import type { LinePlace } from '../service/profiled-source';
import type { KeptExplanation } from '../service/profiles';
import { flagsToRepeat, refOf } from '../service/recheck';
import { causesOfRegression, markedExplanations, type Regression, regressionsNamed } from '../service/regressions';
import { readBenchmarksFile } from '../workspace/benchmarks-file';
import { type OpenFile, pathOf } from './documents';
import { sharesLine } from './positions';
import { type Inferred, SOURCE } from './problems/publisher';
import type { Session } from './session';

interface Mark {
  readonly kept: KeptExplanation;
  readonly suspect: Suspect;
  readonly place: LinePlace;
}

/** Beside the panel, the end of a longer line is out of view, so its cost stands above it too. */
const LONG_LINE = 44;

/** One for each suspect, with its call path as links. They are no findings, so they only inform. */
export function suspectDiagnostics(session: Session): Inferred[] {
  return marksOf(session).map((mark) => {
    const { kept, suspect, place } = mark;
    const relatedInformation = suspect.path.flatMap(({ file, line, function: name }) => {
      const step = file && line ? kept.source.locate(file, line) : undefined;
      return step ? { location: { uri: session.uriOf(step.path), range: step.range }, message: name } : [];
    });
    const [severity, message] = [DiagnosticSeverity.Information, messageOf(session, mark)];
    const diagnostic = { range: place.range, severity, source: SOURCE, code: 'cause', message, relatedInformation };
    return { path: place.path, diagnostic };
  });
}

/** The cost before and after, at the end of the line. */
export function suspectHints(session: Session, file: OpenFile, within: Range): InlayHint[] {
  return marksIn(session, file, within).map((mark) => {
    const { kept, suspect, place } = mark;
    const rank = rankOf(kept, suspect);
    const cost = shortCost(kept, suspect);
    const caveat = place.edited ? ' (edited since)' : suspect.kind === 'deleted' ? ' (lines deleted here)' : '';
    const label = `◆ ${rank === 1 ? 'cause' : `suspect ${rank}`}: ${cost}${caveat}`;
    return { position: place.range.end, label, tooltip: messageOf(session, mark), paddingLeft: true };
  });
}

/** The call path above the line. In our own client it leads to the flame graph, and "Measure again" stands beside it. */
export function suspectLenses(session: Session, file: OpenFile): CodeLens[] {
  return marksIn(session, file).flatMap(({ kept, suspect, place: { range } }) => {
    const steps = suspect.path.map((step) => ({ function: shortName(step.function) }));
    const cost = range.end.character > LONG_LINE ? `${shortCost(kept, suspect)} · ` : '';
    const title = escapeControls(cost + pathText(steps)).replaceAll('$(', '$ (');
    if (!session.clientCommands) return { range, command: { title, command: '' } };
    const show: ShowArgument = { flame: kept.id, suspect: rankOf(kept, suspect) };
    return [
      { range, command: { title, command: COMMANDS.showPanel, arguments: [show] } },
      { range, command: measureAgain(argumentOf(session, kept)) },
    ];
  });
}

export function suspectActions(session: Session, file: OpenFile, within: Range): CodeAction[] {
  const [mark] = session.clientCommands ? marksIn(session, file, within) : [];
  return mark ? [quickFix(measureAgain(argumentOf(session, mark.kept)))] : [];
}

/** What goes before the answers to a finding, and what goes after them. */
export function regressionActions(
  session: Session,
  { benchmark, subject, diagnostic }: { benchmark: Benchmark; subject: Subject; diagnostic?: Diagnostic },
): { first: CodeAction[]; last: CodeAction[] } {
  const regression = regressionAbout(benchmark, subject);
  if (!regression) return { first: [], last: [] };
  const title = explainTitle(regression);
  const offer = (command: string, argument: object) => [
    { ...quickFix({ title, command, arguments: [argument] }), diagnostics: diagnostic && [diagnostic] },
  ];
  if (session.clientCommands) {
    const argument = argumentOf(session, benchmark, regression);
    return { first: offer(COMMANDS.explain, argument), last: [quickFix(measureAgain(argument))] };
  }
  // Other clients profile from a terminal, and can then be led to the line.
  const causes = causesOfRegression(session.analysis, benchmark, regression);
  const cause = causes && session.capabilities.window?.showDocument?.support && firstPlace(session, causes);
  return { first: cause ? offer(SHOW_DOCUMENT, cause) : [], last: [] };
}

export function regressionAbout(benchmark: Benchmark, subject: Subject): Regression | undefined {
  const entry = subject.kind === 'row' ? subject.pair.key : subject.check.entity?.key;
  return regressionsNamed(benchmark, { entry }).find(({ finding }) =>
    finding.kind === 'budget'
      ? subject.kind === 'budget' && finding.check === subject.check
      : subject.kind === 'row' && finding.row.pair === subject.pair,
  );
}

export function explainTitle({ finding }: Regression): string {
  return finding.kind === 'budget' ? 'Explain this broken budget' : 'Explain this regression';
}

export function argumentOf(
  session: Session,
  { root, name }: Pick<Benchmark, 'root' | 'name'>,
  regression?: Regression,
): RegressionArgument {
  return { rootUri: session.uriOf(root), benchmark: name, entry: regression?.key, section: regression?.section };
}

/** All that our client needs to explain a regression, to go to its cause, or to measure it again. */
export async function regressionFacts(session: Session, argument: RegressionArgument): Promise<RegressionFacts> {
  const { analysis } = session;
  const { root } = session.host.resolveProject(pathOf(argument.rootUri));
  const id = benchmarkId(root, argument.benchmark);
  const [benchmark, kept] = [analysis.benchmark(id), analysis.explanation(id)];
  const regressions = benchmark ? regressionsNamed(benchmark, argument) : [];
  const [gravest] = regressions;
  const causes = benchmark && gravest && causesOfRegression(analysis, benchmark, gravest);
  const table = (await readBenchmarksFile(root)).benchmarks.find(({ name }) => name === argument.benchmark);
  return {
    id,
    regressions: regressions.map(refOf),
    // The command line knows only the latest results, and not those opened by hand.
    entry: benchmark?.opened ? undefined : gravest?.key,
    cost: gravest?.cost,
    baseline: benchmark?.judgement.comparison.baselines[0]?.commit,
    runFlags: benchmark ? flagsToRepeat(benchmark, gravest) : [],
    canProfile: (table?.command ?? table?.profile) !== undefined,
    isExplained: causes !== undefined,
    cause: kept && firstPlace(session, causes ?? { kept, suspects: kept.explanation.suspects }),
  };
}

/** The cursor goes to the start of the code, so that the next key does not replace the line. */
export function cursorAt(session: Session, { path, range: { start } }: LinePlace): Location {
  return { uri: session.uriOf(path), range: { start, end: start } };
}

export function rankOf({ explanation }: KeptExplanation, suspect: Suspect): number {
  return explanation.suspects.indexOf(suspect) + 1;
}

function firstPlace(session: Session, causes: { kept: KeptExplanation; suspects: readonly Suspect[] }) {
  const [first] = causes.suspects;
  const place = first && causes.kept.source.locateSuspect(first);
  return place && { ...cursorAt(session, place), rank: rankOf(causes.kept, first) };
}

function marksOf({ analysis, settings }: Session): Mark[] {
  if (!settings['marks.suspects']) return [];
  return markedExplanations(analysis).flatMap((kept) =>
    kept.explanation.suspects.flatMap((suspect) => {
      const place = kept.source.locateSuspect(suspect);
      return place ? { kept, suspect, place } : [];
    }),
  );
}

function marksIn(session: Session, file: OpenFile, within?: Range): Mark[] {
  return marksOf(session).filter(
    ({ place }) => place.path === file.path && sharesLine(place.range, within ?? place.range),
  );
}

function shortCost({ explanation }: KeptExplanation, suspect: Suspect): string {
  return costText(suspect, explanation.unit, { withGrowth: false });
}

function messageOf({ analysis }: Session, { kept, suspect, place }: Mark): string {
  const benchmark = analysis.benchmark(kept.id);
  const whose = benchmark && analysis.hasSiblings(benchmark) ? `[${kept.name}] ` : '';
  const text = suspectText(suspect, { explanation: kept.explanation, labelOf: kept.source.labelOf });
  return `${whose}${text}${place.edited ? ' The line has been edited since it was profiled, so measure again.' : ''}`;
}

function measureAgain(argument: RegressionArgument): Command {
  return { title: 'Measure again', command: COMMANDS.measureAgain, arguments: [argument] };
}

function quickFix(command: Command): CodeAction {
  return { title: command.title, kind: CodeActionKind.QuickFix, command };
}
