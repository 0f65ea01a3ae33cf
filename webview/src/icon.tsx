import type { State } from '../../server/src/common/state';
import type { RowStatus, Tone } from '../../server/src/protocol/panel';

const ring = 'M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5z';
const crossedRing = `${ring}M5.75 5.75l4.5 4.5M10.25 5.75l-4.5 4.5`;
const questionRing = `${ring}M6.2 6.4a1.8 1.8 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.2M8 11.3v.1`;
const tickedRing = `${ring}M5.2 8.3l2 2l3.6-4.3`;
const warningSign = 'M8 2l6.5 11.5h-13zM8 6.5v3M8 11.5v.1';
const lens = 'M7 2.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9zM10.3 10.3l3.5 3.5';
const tick = 'M3.5 8.5l3 3l6-7';

/** Every outcome and every state has a shape of its own, so that colour only repeats what the shape says. */
const SHAPES = {
  regression: 'M8 3l5.5 9.5h-11z',
  broken: crossedRing,
  inconclusive: questionRing,
  improvement: 'M8 13l5.5-9.5h-11z',
  added: 'M8 3.5v9M3.5 8h9',
  removed: 'M3.5 8h9',
  holds: tick,
  unchanged: 'M4.5 6.5h7M4.5 9.5h7',
  too_few_calls: 'M4 8h.1M8 8h.1M12 8h.1',
  below_floor: 'M3.5 5.5h9M8 10.5h.1',
  ignored: 'M8 3.5a4.5 4.5 0 1 0 0 9a4.5 4.5 0 1 0 0-9zM4.8 11.2l6.4-6.4',
  measured: 'M8 6.5a1.5 1.5 0 1 0 0 3a1.5 1.5 0 1 0 0-3z',
  error: crossedRing,
  warning: warningSign,
  good: tickedRing,
  info: `${ring}M8 7.3v4M8 5v.1`,
  quiet: `${ring}M5.5 8h5`,
  passed: tickedRing,
  passed_with_warnings: warningSign,
  not_judged: questionRing,
  regressed: 'M8 3l5.5 9.5h-11z',
  invalid: crossedRing,
  closed: 'M6 4l4 4l-4 4',
  open: 'M4 6l4 4l4-4',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  back: 'M13 8h-10M7 4l-4 4l4 4',
  zoomIn: `${lens}M4.75 7h4.5M7 4.75v4.5`,
  zoomOut: `${lens}M4.75 7h4.5`,
  close: 'M4 4l8 8M12 4l-8 8',
} satisfies Record<RowStatus | Tone | State, string> & Record<string, string>;

export type Shape = keyof typeof SHAPES;

export function Icon({ shape, tone }: { readonly shape: Shape; readonly tone?: Tone }) {
  return (
    <svg class={`icon icon-${shape} ${tone ? `tone-${tone}` : ''}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={SHAPES[shape]} />
    </svg>
  );
}

export const STATE_TONES: Record<State, Tone> = {
  passed: 'good',
  passed_with_warnings: 'warning',
  not_judged: 'quiet',
  regressed: 'error',
  invalid: 'error',
};

export function StateIcon({ state }: { readonly state: State }) {
  return <Icon shape={state} tone={STATE_TONES[state]} />;
}

interface IconButtonProps {
  readonly shape: Shape;
  readonly label: string;
  readonly onClick: () => void;
}

export function IconButton({ shape, label, onClick }: IconButtonProps) {
  return (
    <button type="button" class="icon-button" aria-label={label} title={label} onClick={onClick}>
      <Icon shape={shape} />
    </button>
  );
}
