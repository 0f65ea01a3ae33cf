import type { Choice, Filter, ResultsView, RowStatus, Sort } from '../../../server/src/protocol/panel';
import { Dropdown, TextField } from '../controls';
import { IconButton } from '../icon';
import type { Update } from '../view-state';

const SORT_CHOICES: readonly Choice<Sort>[] = [
  { id: 'severity', label: 'By severity' },
  { id: 'change', label: 'By change' },
  { id: 'share', label: 'By share' },
];

interface Props {
  readonly view: ResultsView;
  readonly filter: Filter;
  readonly update: Update;
  /** The user moves on from the text field to the list. */
  readonly onLeave: () => void;
}

export function Toolbar({ view, filter, update, onLeave }: Props) {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown') onLeave();
    else if (event.key === 'Escape') update({}, { text: '' });
  }
  return (
    <search class="toolbar">
      <TextField
        id="filter"
        label="Filter by name"
        placeholder="Filter by name"
        value={filter.text}
        onInput={(text) => update({}, { text, folds: {} })}
        onKeyDown={onKeyDown}
      />
      <Dropdown<RowStatus | 'any'>
        label="Outcome"
        choices={[{ id: 'any', label: 'All outcomes' }, ...view.statuses]}
        value={filter.status ?? 'any'}
        onChange={(status) => update({}, { status: status === 'any' ? undefined : status, folds: {} })}
      />
      <Dropdown label="Sort" choices={SORT_CHOICES} value={filter.sort} onChange={(sort) => update({}, { sort })} />
      {view.only !== undefined && (
        <span class="only">
          Only {view.only}
          <IconButton
            shape="close"
            label="Show every section"
            onClick={() => {
              update({}, { section: undefined });
              onLeave();
            }}
          />
        </span>
      )}
    </search>
  );
}
