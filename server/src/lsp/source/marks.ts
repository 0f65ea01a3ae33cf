import type { InlayHint, Position, Range } from 'vscode-languageserver/node';
import type { RowIn } from '../../judge/findings';
import type { Settings } from '../../protocol/settings';
import { shortCheckMark, shortMark } from '../../render/describe';
import type { OpenFile } from '../documents';
import { sharesLine } from '../positions';
import type { Session } from '../session';
import { costsText, type EntryInFile, entriesIn } from './entries';

const SWITCHES: Partial<Record<RowIn['row']['outcome'], keyof Settings>> = {
  regression: 'marks.findings',
  improvement: 'marks.improvements',
  added: 'marks.added',
  inconclusive: 'marks.inconclusive',
};

/** A line can hold many entries, such as the cases of one parameterised benchmark. */
const MOST_ON_A_LINE = 4;

/** Between the side bar and the panel, a laptop's editor shows some 50 columns, and a mark takes about 16. */
const SHORT_LINE = 34;

/** Up to here, the start of a mark is in view. */
const NEAR_NAME = 40;

/** Short text on each line that names a measured entry, one mark for each benchmark. */
export async function sourceMarks(session: Session, file: OpenFile, within: Range): Promise<InlayHint[]> {
  const entries = (await entriesIn(session, file)).filter(({ place }) => sharesLine(place.range, within));
  const lines = new Map<string, { first: EntryInFile; parts: Part[] }>();
  for (const entry of entries) {
    const id = `${entry.place.range.start.line} ${entry.benchmark.id}`;
    const line = lines.get(id) ?? { first: entry, parts: [] };
    line.parts.push(...partsOf(entry, session.settings));
    lines.set(id, line);
  }

  const hints = [...lines.values()].flatMap(({ first: { benchmark, place }, parts }) => {
    if (parts.length === 0) return [];
    const texts = parts.sort((a, b) => Number(b.isFinding) - Number(a.isFinding)).map(({ text }) => text);
    const shown =
      texts.length > MOST_ON_A_LINE
        ? [...texts.slice(0, MOST_ON_A_LINE), `${texts.length - MOST_ON_A_LINE} more`]
        : texts;
    const caveats = [
      place.changed && 'changed since measured',
      benchmark.commitState === 'elsewhere' && 'measured on another branch',
      benchmark.commitState === 'unknown' && 'unknown commit',
    ].filter((caveat) => caveat !== false);
    const hasSiblings = session.analysis.hasSiblings(benchmark);
    const label = `${hasSiblings ? `${benchmark.name}: ` : ''}${shown.join(' · ')}${caveats.length > 0 ? ` (${caveats.join(', ')})` : ''}`;
    const lineEnd = file.positions.lineEnd(place.range.start.line);
    // Costs stand on every function, so they must not break up the code.
    const atEnd = session.settings['marks.position'] === 'lineEnd' || parts.every(({ isCost }) => isCost);
    const position = atEnd ? lineEnd : inView(file, place.range, lineEnd);
    return [{ position, label, paddingLeft: position.character > 0, paddingRight: position !== lineEnd || undefined }];
  });
  return hints.sort((a, b) => a.position.line - b.position.line);
}

/** The end of the line if the mark fits there. Otherwise right after the name, or before the code if that is far out. */
function inView({ text, positions }: OpenFile, name: Range, lineEnd: Position): Position {
  if (lineEnd.character <= SHORT_LINE) return lineEnd;
  const { line } = lineEnd;
  const code = text.slice(positions.offset({ line, character: 0 }), positions.offset(lineEnd));
  // A name can be part of a string, which the mark must not split.
  const rest = name.end.line === line ? /^[}"'`]*/.exec(code.slice(name.end.character))?.[0] : undefined;
  const afterName = rest === undefined ? Number.POSITIVE_INFINITY : name.end.character + rest.length;
  return { line, character: afterName <= NEAR_NAME ? afterName : code.length - code.trimStart().length };
}

interface Part {
  readonly text: string;
  /** Findings come first. */
  readonly isFinding: boolean;
  /** It says what the entry costs, and not how that changed. */
  readonly isCost?: true;
}

function partsOf({ benchmark, results }: EntryInFile, settings: Settings): Part[] {
  const parts: Part[] = [];
  const add = (text: string, isFinding = false) => parts.push({ text, isFinding });
  for (const { judged, regressedInCi } of results.measurements) {
    if (regressedInCi && settings['marks.findings']) add(`in CI: ${hollowMark(regressedInCi)}`);
    const shownBy = judged && SWITCHES[judged.row.outcome];
    if (!judged || !shownBy || regressedInCi) continue;
    if (judged.row.rules.judged.value) {
      if (settings[shownBy]) add(shortMark(judged.section, judged.row), judged.row.outcome === 'regression');
    } else if (settings['marks.unjudged'] && (shownBy === 'marks.findings' || settings[shownBy])) {
      add(`${hollowMark(judged)}, not judged`);
    }
  }
  if (settings['marks.findings']) {
    for (const check of results.checks) if (check.broken) add(shortCheckMark(check), true);
    for (const check of results.brokenInCi) add(`in CI: ${shortCheckMark(check)}`);
  }
  const profile =
    benchmark.judgement.sections.length === 0 &&
    !benchmark.recorded &&
    settings['marks.profile'] &&
    costsText(results.measurements);
  if (profile) parts.push({ text: profile, isFinding: false, isCost: true });
  return parts;
}

function hollowMark({ section, row }: RowIn): string {
  return shortMark(section, row, { hollow: true });
}
