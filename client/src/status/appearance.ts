import type { ShowArgument } from '../../../server/src/protocol/panel';
import type { State } from '../../../server/src/protocol/status';
import { withoutIcons } from '../plain-text';
import type { ServerStatus } from '../server';

export interface Appearance {
  readonly icon: string;
  readonly text: string;
  readonly command: string;
  /** The benchmark that the text is about, which a click must show. */
  readonly target?: ShowArgument;
}

const ICONS: Record<State, string> = {
  none: 'pulse',
  passed: 'pass',
  outdated: 'history',
  'not-judged': 'question',
  incomplete: 'question',
  regressed: 'warning',
  error: 'error',
  failed: 'error',
};
const MAX_LENGTH = 70;
const SHOW_PANEL = 'hotpathLens.showPanel';

export function appearanceOf(status: Exclude<ServerStatus, 'idle'>): Appearance {
  if (status === 'starting') return { icon: 'loading~spin', text: 'Hotpath: starting', command: SHOW_PANEL };
  if (status === 'stopped') {
    return { icon: 'debug-disconnect', text: 'Hotpath: stopped, click to restart', command: 'hotpathLens.reload' };
  }
  const characters = [...status.text.replace(/\s+/g, ' ')];
  const verdict = characters.length > MAX_LENGTH ? [...characters.slice(0, MAX_LENGTH - 1), '…'] : characters;
  return {
    icon: status.loading ? 'loading~spin' : ICONS[status.state],
    text: `Hotpath: ${withoutIcons(verdict.join(''))}`,
    command: SHOW_PANEL,
    target: { benchmark: status.benchmarks[0]?.id },
  };
}
