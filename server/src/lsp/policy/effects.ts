import type { CodeLens, InlayHint, Range } from 'vscode-languageserver/node';
import { effectsOf, fitOnLine } from '../../authoring/effects';
import type { Effect } from '../../authoring/model';
import { groupBy } from '../../common/group-by';
import { COMMANDS, type ShowSectionArgument } from '../../protocol/commands';
import { sharesLine } from '../positions';
import type { OpenPolicy, Session } from '../session';

/** VS Code cuts off a line's hints after this many characters, unless `editor.inlayHints.maximumLength` is set. */
const HINT_ROOM = 43;

/** What each section flags. In other clients a lens has no command, which makes it plain text. */
export function policyLenses(session: Session, file: OpenPolicy): CodeLens[] {
  if (!session.settings['policy.effects']) return [];
  const benchmarks = session.analysis.judgedBy(file.path);
  return placedEffects(session, file)
    .filter(({ kind }) => kind === 'section')
    .map(({ range, text, benchmark, section }) => {
      const title = file.policy ? text : `${text} (last valid ${file.kind})`;
      const benchmarkId = benchmarks.find(({ name }) => name === benchmark)?.id;
      if (!session.clientCommands || !benchmarkId) return { range, command: { title, command: '' } };
      const argument: ShowSectionArgument = { benchmarkId, section };
      return { range, command: { title, command: COMMANDS.showSection, arguments: [argument] } };
    });
}

/** Match counts and headroom. They go while the text is invalid, since they could stand beside another value. */
export function policyHints(session: Session, file: OpenPolicy, within: Range): InlayHint[] {
  if (!session.settings['policy.figures'] || !file.policy) return [];
  const shown = placedEffects(session, file).filter(
    ({ kind, range }) => kind !== 'section' && sharesLine(range, within),
  );
  return [...groupBy(shown, ({ range }) => range.end.line).values()]
    .flatMap((effects) => fitOnLine(effects, HINT_ROOM))
    .map(({ span, label, tooltip }) => ({
      position: file.positions.range(span).end,
      label,
      tooltip,
      paddingLeft: true,
    }));
}

function placedEffects(session: Session, { path, lastValid, positions }: OpenPolicy): (Effect & { range: Range })[] {
  const benchmarks = session.analysis.judgedBy(path);
  if (!lastValid || benchmarks.length === 0) return [];
  const rangeOf = positions.from(lastValid.text);
  return effectsOf(lastValid, benchmarks).map((effect) => ({ ...effect, range: rangeOf(effect.span) }));
}
