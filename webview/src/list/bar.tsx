import type { Bar } from '../../../server/src/protocol/panel';

export const percent = (fraction: number) => `${fraction * 100}%`;

/** It repeats the figure beside it, so it is hidden from screen readers. */
export function BarView({ bar }: { readonly bar?: Bar }) {
  if (!bar) return <span class="no-bar" />;
  const { from, to, marks, clipped } = bar;
  const end = !clipped ? '' : to > from ? 'past-end' : 'past-start';
  return (
    <span class="bar" aria-hidden="true">
      <span class={`fill ${end}`} style={{ left: percent(Math.min(from, to)), width: percent(Math.abs(to - from)) }} />
      {marks.map((mark, index) => (
        <span key={index} class="mark" style={{ left: percent(mark) }} />
      ))}
    </span>
  );
}
