import type { Choice, Filter, ResultsView, RowStatus, Sort } from '../../../server/src/protocol/panel';
import type { Choose } from '../choices';
import { Dropdown, TextField } from '../controls';
import { IconButton } from '../icon';

const SORT_CHOICES: readonly Choice<Sort>[] = [
  { id: 'severity', label: 'By severity' },
  { id: 'change', label: 'By change' },
  { id: 'share', label: 'By share' },
];

interface Props {
  readonly view: ResultsView;
  readonly filter: Filter;
  readonly choose: Choose;
  /** The user moves on from the text field to the list. */
  readonly onLeave: () => void;
}

export function Toolbar({ view, filter, choose, onLeave }: Props) {
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown') onLeave();
    else if (event.key === 'Escape') choose({}, { text: '' });
  }
  return (
    <search class="toolbar">
      <TextField
        id="filter"
        label="Filter by name"
        placeholder="Filter by name"
        value={filter.text}
        onInput={(text) => choose({}, { text, folds: {} })}
        onKeyDown={onKeyDown}
      />
      <Dropdown<RowStatus | 'any'>
        label="Outcome"
        choices={[{ id: 'any', label: 'All outcomes' }, ...view.statuses]}
        value={filter.status ?? 'any'}
        onChange={(status) => choose({}, { status: status === 'any' ? undefined : status, folds: {} })}
      />
      <Dropdown label="Sort" choices={SORT_CHOICES} value={filter.sort} onChange={(sort) => choose({}, { sort })} />
      {view.only !== undefined && (
        <span class="only">
          Only {view.only}
          <IconButton
            shape="close"
            label="Show every section"
            onClick={() => {
              choose({}, { section: undefined });
              onLeave();
            }}
          />
        </span>
      )}
    </search>
  );
}
