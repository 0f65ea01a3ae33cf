import { COMMANDS } from '../../../server/src/protocol/commands';
import type { ShowArgument } from '../../../server/src/protocol/panel';
import type { Status } from '../../../server/src/protocol/status';
import { withoutIcons } from '../plain-text';
import type { ServerStatus } from '../server';

export interface Appearance {
  readonly icon: string;
  readonly background?: 'warning' | 'error';
  readonly text: string;
  readonly command: string;
  /** The benchmark that the text is about, which a click must show. */
  readonly target?: ShowArgument;
}

/** A status bar item can have one of two backgrounds, and no other colour is readable in every theme. */
const LOOKS: Record<Status['state'], Pick<Appearance, 'icon' | 'background'>> = {
  none: { icon: 'pulse' },
  passed: { icon: 'pass' },
  passed_with_warnings: { icon: 'warning', background: 'warning' },
  not_judged: { icon: 'question' },
  regressed: { icon: 'triangle-up', background: 'error' },
  invalid: { icon: 'error', background: 'error' },
};
const MAX_LENGTH = 70;

export function appearanceOf(status: Exclude<ServerStatus, 'idle'>): Appearance {
  if (status === 'starting') return { icon: 'loading~spin', text: 'Hotpath: starting', command: COMMANDS.showPanel };
  if (status === 'stopped') {
    return { icon: 'debug-disconnect', text: 'Hotpath: stopped, click to restart', command: 'hotpathLens.reload' };
  }
  const characters = [...status.text.replace(/\s+/g, ' ')];
  const verdict = characters.length > MAX_LENGTH ? [...characters.slice(0, MAX_LENGTH - 1), '…'] : characters;
  return {
    ...LOOKS[status.state],
    ...(status.loading && { icon: 'loading~spin' }),
    text: `Hotpath: ${withoutIcons(verdict.join(''))}`,
    command: COMMANDS.showPanel,
    target: { benchmark: status.worstId },
  };
}
