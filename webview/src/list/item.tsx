import type { Bar, GroupItem, Item, RowSummary } from '../../../server/src/protocol/panel';
import { Icon } from '../icon';

interface Props {
  readonly domId: string;
  readonly item: Item;
  readonly selected: boolean;
  readonly onClick: (event: MouseEvent) => void;
}

export function ItemView({ domId, item, selected, onClick }: Props) {
  return (
    // biome-ignore lint/a11y/useFocusableInteractive: The tree holds the focus and points at its active item.
    // biome-ignore lint/a11y/useKeyWithClickEvents: The tree handles the keys.
    <div
      id={domId}
      class={`item ${item.kind} ${lookOf(item)}`}
      role="treeitem"
      aria-label={item.kind === 'row' ? spoken(item) : undefined}
      aria-level={item.kind === 'group' ? 1 : 2}
      aria-posinset={item.position}
      aria-setsize={item.siblings}
      aria-expanded={item.kind === 'group' ? item.open : undefined}
      aria-selected={selected}
      onClick={onClick}
    >
      {item.kind === 'group' ? (
        <Group group={item} />
      ) : item.kind === 'row' ? (
        <Row row={item} />
      ) : (
        <span>{item.text}</span>
      )}
    </div>
  );
}

function lookOf(item: Item): string {
  if (item.kind === 'row') return `tone-${item.tone}`;
  return item.kind === 'group' && (item.counted || item.open) ? 'prominent' : '';
}

function spoken({ label, name, metric, values, figure }: RowSummary): string {
  return `${label}: ${name}, ${metric} ${values.join(' ')}, ${figure}`;
}

function Group({ group }: { readonly group: GroupItem }) {
  return (
    <>
      <Icon shape={group.open ? 'open' : 'closed'} />
      <span class="title">{group.title}</span> <span class="rule quiet">{group.rule}</span>{' '}
      <span class="counts quiet" title={group.counts}>
        {group.counts}
      </span>
    </>
  );
}

function Row({ row }: { readonly row: RowSummary }) {
  const [first, sign, second] = row.values;
  // The end of a path tells entries apart, so its start gives way first.
  const cut = row.name.includes(' ') ? 0 : Math.max(0, row.name.lastIndexOf('::'));
  return (
    <>
      <span class="outcome" title={row.label}>
        <Icon shape={row.status} tone={row.tone} />
      </span>
      <span class="label quiet">{row.label}</span>{' '}
      <span class="name" title={row.name}>
        {cut > 0 && <span class="path quiet">{row.name.slice(0, cut)}</span>}
        <span class="leaf">{row.name.slice(cut)}</span>
      </span>{' '}
      <span class="values">
        <span class="metric quiet" title={row.metric}>
          {row.metric}
        </span>{' '}
        <span>
          {first} <span class="quiet">{sign}</span> {second}
        </span>
      </span>
      <BarView bar={row.bar} /> <span class="figure">{row.figure}</span>
    </>
  );
}

export const percent = (fraction: number) => `${fraction * 100}%`;

/** It repeats the figure beside it, so it is hidden from screen readers. */
function BarView({ bar }: { readonly bar?: Bar }) {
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
