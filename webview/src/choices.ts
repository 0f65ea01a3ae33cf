import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import type { Filter } from '../../server/src/protocol/panel';
import { editor } from './host';

/** What the user chose. VS Code keeps it while the panel is hidden and over a reload of the window. */
export interface Choices {
  readonly benchmark?: string;
  readonly filter: Filter;
  readonly selected?: string;
  readonly conditionsOpen?: boolean;
  readonly notesOpen?: boolean;
}

export type Choose = (change: Partial<Omit<Choices, 'filter'>>, filter?: Partial<Filter>) => void;

export const NO_FILTER = { text: '', status: undefined, section: undefined, folds: {} } as const;

export function useChoices(): [Choices, Choose] {
  const [choices, setChoices] = useState(
    () => (editor.getState() as Choices | undefined) ?? ({ filter: { ...NO_FILTER, sort: 'severity' } } as Choices),
  );
  useLayoutEffect(() => void editor.setState(choices), [choices]);
  const choose = useCallback<Choose>(
    (change, filter) => setChoices((old) => ({ ...old, ...change, filter: { ...old.filter, ...filter } })),
    [],
  );
  return [choices, choose];
}
