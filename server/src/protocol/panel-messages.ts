// What the panel sends. It draws text from result files, so its messages are checked, and unknown fields are dropped.

import * as z from 'zod/mini';

/** The outcomes of rows and of budget checks, worst first. `measured` is an entry that nothing judged. */
export const STATUSES = [
  'regression',
  'broken',
  'inconclusive',
  'improvement',
  'added',
  'removed',
  'holds',
  'unchanged',
  'too_few_calls',
  'below_floor',
  'ignored',
  'measured',
] as const;
export type RowStatus = (typeof STATUSES)[number];

const SORTS = ['severity', 'change', 'share'] as const;
export type Sort = (typeof SORTS)[number];

/** How much of a group is listed. */
const FOLDS = ['closed', 'findings', 'all'] as const;
export type Fold = (typeof FOLDS)[number];

export const STEPS = ['runBenchmark', 'openResults', 'closeResults', 'fetchComparison', 'createPolicy'] as const;
/** A command of the extension that the panel may offer. */
export type Step = (typeof STEPS)[number];

export const MAX_SLICE = 400;

const index = z.int().check(z.nonnegative());

export const filterSchema = z.object({
  text: z.string(),
  status: z.optional(z.enum(STATUSES)),
  /** A group's id: a section such as `functions.alloc`, or `budgets`. */
  section: z.optional(z.string()),
  sort: z.enum(SORTS),
  /** The user's choices, by group. */
  folds: z.record(z.string(), z.enum(FOLDS)),
});
export type Filter = z.infer<typeof filterSchema>;

const querySchema = z.object({
  /** Without one, or when it is gone, the benchmark with the worst verdict. */
  benchmark: z.optional(z.string()),
  filter: filterSchema,
  start: index,
  count: index.check(z.maximum(MAX_SLICE)),
  selected: z.optional(z.string()),
});
export type PanelQuery = z.infer<typeof querySchema>;

const rowRefSchema = z.object({ benchmark: z.string(), row: z.string() });
export type RowRef = z.infer<typeof rowRefSchema>;

/** `stamp` only makes the request for a new graph differ from that for the last. */
const flameRefSchema = z.object({ id: z.string(), stamp: z.optional(z.string()) });
export type FlameRef = z.infer<typeof flameRefSchema>;

const actSchema = z.object({
  benchmark: z.string(),
  row: z.optional(z.string()),
  /** Every row and the header take `copy`, and every row takes `open`. Other ids come with links and answers. */
  action: z.string(),
  reason: z.optional(z.string()),
});
export type ActParams = z.infer<typeof actSchema>;

const toHostSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('view'), serial: index, params: querySchema }),
  z.object({ type: z.literal('detail'), serial: index, params: rowRefSchema }),
  z.object({ type: z.literal('flame'), serial: index, params: flameRefSchema }),
  z.object({ type: z.literal('frames'), serial: index, params: flameRefSchema }),
  z.object({ type: z.literal('act'), params: actSchema, takeFocus: z.boolean() }),
  z.object({ type: z.literal('step'), step: z.enum(STEPS) }),
]);
export type ToHost = z.infer<typeof toHostSchema>;

const showSchema = z.object({
  benchmark: z.optional(z.string()),
  section: z.optional(z.string()),
  /** The id of a flame graph, to show in place of the results. */
  flame: z.optional(z.string()),
  /** The rank of the suspect that it opens on. */
  suspect: z.optional(index),
  preserveFocus: z.optional(z.boolean()),
});
/** The argument of the command that shows the panel. */
export type ShowArgument = z.infer<typeof showSchema>;

/** Nothing when it is malformed. */
export function readMessage(data: unknown): ToHost | undefined {
  return toHostSchema.safeParse(data).data;
}

/** Menus call the command with arguments of their own, such as the file's URI. */
export function readShowArgument(argument: unknown): ShowArgument {
  return showSchema.safeParse(argument).data ?? {};
}
