import * as z from 'zod';
import {
  FOLDS,
  MAX_SLICE,
  type ShowArgument,
  SORTS,
  STATUSES,
  STEPS,
  type ToHost,
} from '../../../server/src/protocol/panel';

const index = z.int().nonnegative();

const filter = z.object({
  text: z.string(),
  status: z.enum(STATUSES).optional(),
  section: z.string().optional(),
  sort: z.enum(SORTS),
  folds: z.record(z.string(), z.enum(FOLDS)),
});

const query = z.object({
  benchmark: z.string().optional(),
  filter,
  start: index,
  count: index.max(MAX_SLICE),
  selected: z.string().optional(),
});

const act = z.object({
  benchmark: z.string(),
  row: z.string().optional(),
  action: z.string(),
  reason: z.string().optional(),
});

const message: z.ZodType<ToHost> = z.discriminatedUnion('type', [
  z.object({ type: z.literal('ready') }),
  z.object({ type: z.literal('view'), serial: index, params: query }),
  z.object({ type: z.literal('detail'), serial: index, params: z.object({ benchmark: z.string(), row: z.string() }) }),
  z.object({ type: z.literal('act'), params: act, takeFocus: z.boolean() }),
  z.object({ type: z.literal('step'), step: z.enum(STEPS) }),
]);

const showArgument = z.object({ benchmark: z.string().optional(), section: z.string().optional() });

/** The webview draws text from result files, so what it sends is checked, and unknown fields are dropped. */
export function readMessage(data: unknown): ToHost | undefined {
  return message.safeParse(data).data;
}

/** Menus call the command with arguments of their own, such as the file's URI. */
export function readShowArgument(argument: unknown): ShowArgument {
  return showArgument.safeParse(argument).data ?? {};
}
