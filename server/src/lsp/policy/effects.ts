import type { CodeLens, InlayHint, Range } from 'vscode-languageserver';
import { effectsOf } from '../../authoring/effects';
import type { Effect } from '../../authoring/model';
import { COMMANDS, type ShowSectionArgument } from '../../protocol/commands';
import type { Context } from '../context';
import { sharesLine } from '../positions';
import type { PolicyFile } from '../state/policy-files';

/** What each section flags. In other clients a lens has no command, which makes it plain text. */
export function policyLenses(context: Context, file: PolicyFile): CodeLens[] {
  const { session } = context;
  if (!session.settings['policy.effects']) return [];
  const benchmarks = session.judgedBy(file.path);
  return placedEffects(context, file)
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
export function policyHints(context: Context, file: PolicyFile, within: Range): InlayHint[] {
  if (!context.session.settings['policy.figures'] || !file.policy) return [];
  return placedEffects(context, file)
    .filter(({ kind, range }) => kind !== 'section' && sharesLine(range, within))
    .map(({ range, text }) => ({ position: range.end, label: text, paddingLeft: true }));
}

function placedEffects({ session }: Context, { path, standing, positions }: PolicyFile): (Effect & { range: Range })[] {
  const benchmarks = session.judgedBy(path);
  if (!standing || benchmarks.length === 0) return [];
  const rangeOf = positions.from(standing.text);
  return effectsOf(standing, benchmarks).map((effect) => ({ ...effect, range: rangeOf(effect.span) }));
}
