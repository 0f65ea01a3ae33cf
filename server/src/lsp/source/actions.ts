import type { CodeAction, CodeActionParams } from 'vscode-languageserver/node';
import { isRegression } from '../../judge/findings';
import { type Answerable, answerActions } from '../answer-actions';
import { suspectActions } from '../causes';
import type { OpenFile } from '../documents';
import { findCommitActions } from '../history';
import { sharesLine } from '../positions';
import type { Session } from '../session';
import { type EntryInFile, entriesIn } from './entries';

/** What can be done in the policy about the entries named on the cursor's line: regressions first, then budgets. */
export async function sourceActions(
  session: Session,
  file: OpenFile,
  { range, context: asked }: CodeActionParams,
): Promise<CodeAction[]> {
  const onLine = (await entriesIn(session, file)).filter(({ place }) => sharesLine(place.range, range));
  const ranked = onLine.flatMap((entry) => answerablesOf(session, entry)).sort((a, b) => a.rank - b.rank);
  // A client may ask about one diagnostic of several on the line, as from the Problems view.
  const isAsked = ({ diagnostic }: Answerable) =>
    asked.diagnostics.some(({ message }) => message === diagnostic?.message);
  const answers = answerActions(
    session,
    ranked.some(isAsked) ? ranked.filter((each) => isAsked(each) || !each.diagnostic) : ranked,
  );
  // A finding's own actions include those of a suspect.
  const onSuspect = ranked.some(({ isFinding }) => isFinding) ? [] : suspectActions(session, file, range);
  return [...onSuspect, ...answers, ...findCommitActions(session, onLine)];
}

function answerablesOf(
  { problems }: Session,
  { benchmark, results, place }: EntryInFile,
): (Answerable & { rank: number })[] {
  const published = problems.findingsIn(place.path);
  const rows = results.measurements.map(({ paired, pair, judged }) => {
    const shown = published.find(({ finding }) => finding.kind !== 'budget' && finding.row.pair === pair);
    const isFinding = isRegression(judged) || shown !== undefined;
    const rank = isFinding ? (judged?.row.rules.failCheck.value ? 0 : 1) : judged?.row.rules.judged.value ? 3 : 4;
    const subject = { kind: 'row', benchmark: benchmark.name, section: paired.id, pair } as const;
    return { benchmark, subject, isFinding, rank, diagnostic: shown?.diagnostic };
  });
  const budgets = [...results.checks, ...results.brokenInCi]
    .filter(({ broken }) => broken)
    .map((check) => {
      const shown = published.find(({ finding }) => finding.kind === 'budget' && finding.check === check);
      const subject = { kind: 'budget', benchmark: benchmark.name, check } as const;
      return { benchmark, subject, isFinding: true, rank: 2, diagnostic: shown?.diagnostic };
    });
  return [...rows, ...budgets];
}
