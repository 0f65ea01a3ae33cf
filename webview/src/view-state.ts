import { useCallback, useLayoutEffect, useState } from 'preact/hooks';
import * as z from 'zod/mini';
import { type Filter, filterSchema } from '../../server/src/protocol/panel';
import { editor } from './host';

const viewStateSchema = z.object({
  benchmark: z.optional(z.string()),
  filter: filterSchema,
  selected: z.optional(z.string()),
  /** The row in the details. It stays while a heading is selected, so that the panes do not jump. */
  detailed: z.optional(z.string()),
  /** The flame graph that is shown in place of the results. */
  flame: z.optional(z.string()),
  /** Each new object brings its suspect into view again. */
  suspect: z.optional(z.object({ rank: z.number() })),
  conditionsOpen: z.optional(z.boolean()),
  notesOpen: z.optional(z.boolean()),
});

/** What the user chose. VS Code keeps it while the panel is hidden, and over a reload or an update. */
export type ViewState = z.infer<typeof viewStateSchema>;

export type Update = (change: Partial<Omit<ViewState, 'filter'>>, filter?: Partial<Filter>) => void;

export const NO_FILTER = { text: '', status: undefined, section: undefined, folds: {} } as const;

/** A filter or a row that was chosen for one benchmark could hide the findings of the next. */
export function showing(benchmark: string): Parameters<Update> {
  return [{ benchmark, selected: undefined, detailed: undefined }, NO_FILTER];
}

export function useViewState(): [ViewState, Update] {
  const [state, setState] = useState<ViewState>(
    () => viewStateSchema.safeParse(editor.getState()).data ?? { filter: { ...NO_FILTER, sort: 'severity' } },
  );
  useLayoutEffect(() => void editor.setState(state), [state]);
  const update = useCallback<Update>(
    (change, filter) => setState((old) => ({ ...old, ...change, filter: { ...old.filter, ...filter } })),
    [],
  );
  return [state, update];
}
