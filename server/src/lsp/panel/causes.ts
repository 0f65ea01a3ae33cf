import type { Subject } from '../../answers';
import { messagesOf } from '../../common/notice';
import { capitalised } from '../../common/wording';
import type { FlameFunction } from '../../profile/flame-graph';
import type { Suspect } from '../../profile/model';
import { shortName } from '../../profile/names';
import { COMMANDS } from '../../protocol/commands';
import type { Effect, FlamePage, FlameRef, Frames, RowCauses, ShowArgument } from '../../protocol/panel';
import { costText, pathText, reasonText, totalsText } from '../../render/causes';
import type { Benchmark } from '../../service/model';
import type { LinePlace } from '../../service/profiled-source';
import type { KeptExplanation, Profiled } from '../../service/profiles';
import { causesOfRegression, type Regression, regressionsOf } from '../../service/regressions';
import { argumentOf, cursorAt, explainTitle, rankOf, regressionAbout } from '../causes';
import type { Session } from '../session';

export function causesOfRow({ analysis }: Session, benchmark: Benchmark, subject: Subject): RowCauses | undefined {
  const regression = regressionAbout(benchmark, subject);
  if (!regression) return undefined;
  const causes = causesOfRegression(analysis, benchmark, regression);
  return { explain: explainTitle(regression), found: causes && foundIn(causes.kept, causes.suspects) };
}

/** Nothing when the explanation has gone, as it does with the next run. */
export function flamePageOf(session: Session, { id }: FlameRef): FlamePage | null {
  const kept = session.analysis.explanation(id);
  if (!kept) {
    const opened = profiledAs(session, id);
    return opened ? { stamp: opened.createdAt, title: opened.name, facts: [], canMeasureAgain: false } : null;
  }
  const { createdAt, commit, name, explanation } = kept;
  const benchmark = session.analysis.benchmark(id);
  return {
    stamp: createdAt,
    title: `What grew in benchmark ${name}`,
    facts: [capitalised(totalsText(explanation)), ...(commit ? [`Against ${commit.slice(0, 7)}`] : [])],
    found: foundIn(kept, explanation.suspects),
    canMeasureAgain: benchmark !== undefined && regressionsOf(benchmark).length > 0,
  };
}

export async function framesOf(session: Session, { id }: FlameRef): Promise<Frames | null> {
  const profiled = profiledAs(session, id);
  const graph = await profiled?.graph();
  if (!profiled || !graph) return null;
  const holders = suspectsOf(session, id).map((suspect) => functionOf(suspect, graph.functions));
  const functions = graph.functions.map((each) => {
    const ranks = holders.flatMap((holder, index) => (holder === each ? index + 1 : []));
    const place = each.file && `${profiled.source.labelOf(each.file)}:${each.line}`;
    return { name: each.name, short: labelOf(each.name), place, ranks: ranks.length > 0 ? ranks : undefined };
  });
  return { ...graph, functions };
}

/** The actions that a row's details share with the flame graph. Nothing for any other. */
export async function actOnCauses(
  session: Session,
  id: string,
  action: string,
  regression?: Regression,
): Promise<Effect | undefined> {
  const [verb, index] = action.split(' ');
  const profiled = profiledAs(session, id);
  const owner = session.analysis.benchmark(id) ?? profiled;
  if (!owner) return undefined;
  const argument = argumentOf(session, owner, regression);
  const reveal = (place: LinePlace | undefined): Effect =>
    place ? { reveal: cursorAt(session, place) } : { message: 'That line can no longer be found in this workspace.' };
  const suspects = suspectsOf(session, id);
  switch (verb) {
    case 'explain':
      return { command: { id: COMMANDS.explain, argument } };
    case 'profile-again': {
      const { entry, commit: against } = session.analysis.explanation(id) ?? {};
      return { command: { id: COMMANDS.explain, argument: { ...argument, entry, against, again: true } } };
    }
    case 'measure-again':
      return { command: { id: COMMANDS.measureAgain, argument } };
    case 'flame-graph':
      return {
        command: { id: COMMANDS.showPanel, argument: { flame: id, suspect: Number(index) } satisfies ShowArgument },
      };
    case 'suspect': {
      const suspect = suspects[Number(index)];
      return reveal(suspect && profiled?.source.locateSuspect(suspect));
    }
    case 'function': {
      const { functions = [] } = (await profiled?.graph()) ?? {};
      const chosen = functions[Number(index)];
      // In a function that has a suspect, that line is what the user is after.
      const suspect = suspects.find((each) => chosen && functionOf(each, functions) === chosen);
      const line = suspect && profiled?.source.locateSuspect(suspect);
      return reveal(line ?? (chosen?.file ? profiled?.source.locate(chosen.file, chosen.line ?? 1) : undefined));
    }
    default:
      return undefined;
  }
}

function foundIn(kept: KeptExplanation, suspects: readonly Suspect[]): RowCauses['found'] {
  const { explanation, source } = kept;
  const items = suspects.map((suspect) => {
    const rank = rankOf(kept, suspect);
    const place = source.locateSuspect(suspect);
    const since = !place ? ' It can no longer be found.' : place.edited ? ' It has been edited since.' : '';
    return {
      rank,
      place: `${source.labelOf(suspect.file)}:${place ? place.range.start.line + 1 : suspect.line}`,
      action: place && `suspect ${rank - 1}`,
      cost: costText(suspect, explanation.unit),
      code: suspect.kind === 'deleted' ? undefined : suspect.text.trim(),
      reason: reasonText(suspect, source.labelOf) + since,
      path: pathText(suspect.path),
    };
  });
  return { suspects: items, notes: messagesOf(explanation.notes) };
}

/** Valgrind may cut a name off inside its type arguments, so those at the end go first. */
function labelOf(name: string): string | undefined {
  const short = shortName(name.includes('>::') ? name : name.replace(/(?<=\w)<.*/, ''));
  return short && short !== name ? short : undefined;
}

function profiledAs({ analysis, host }: Session, id: string): Profiled | undefined {
  return analysis.explanation(id) ?? host.projects.find(({ profiles }) => profiles.opened?.id === id)?.profiles.opened;
}

function suspectsOf({ analysis }: Session, id: string): readonly Suspect[] {
  return analysis.explanation(id)?.explanation.suspects ?? [];
}

/** The function that begins nearest above a suspect and bears its name. A changed constant lies in none. */
function functionOf(suspect: Suspect, functions: readonly FlameFunction[]): FlameFunction | undefined {
  return functions
    .filter(({ file, line = 0 }) => file === suspect.file && line <= suspect.line)
    .sort((a, b) => (b.line ?? 0) - (a.line ?? 0))
    .find(({ name }) => shortName(name) === shortName(suspect.function));
}
