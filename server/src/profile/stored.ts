import * as z from 'zod/mini';
import { FORMAT_VERSION } from '../results/stored/version';
import { COSTS } from './model';

const place = { file: z.optional(z.string()), line: z.optional(z.number()) };
const numbers = z.readonly(z.array(z.number()));

const suspect = z.object({
  file: z.string(),
  line: z.number(),
  text: z.string(),
  function: z.string(),
  base: z.number(),
  head: z.number(),
  delta: z.number(),
  changed: z.boolean(),
  kind: z.enum(['direct', 'indirect', 'deleted']),
  path: z.readonly(z.array(z.object({ function: z.string(), ...place }))),
});

/** `explanation.json`. Add optional fields, and change none. */
export const storedExplanation = z.object({
  type: z.literal('hotpath_lens_explanation'),
  version: z.literal(FORMAT_VERSION),
  createdAt: z.string(),
  /** The baseline's. Absent when the diff was given as a file. */
  commit: z.optional(z.string()),
  /** The key of the entry whose regression was to be explained. */
  entry: z.optional(z.string()),
  /** What was asked about, which a `profile` command of the user's may not have recorded. */
  cost: z.optional(z.enum(COSTS)),
  explanation: z.object({
    unit: z.string(),
    totals: z.object({ base: z.number(), head: z.number() }),
    scale: z.number(),
    suspects: z.readonly(z.array(suspect)),
    notes: z.readonly(
      z.array(z.object({ code: z.string(), severity: z.enum(['problem', 'warning', 'note']), message: z.string() })),
    ),
  }),
});

export type StoredExplanation = Omit<z.infer<typeof storedExplanation>, 'type' | 'version'>;

/** `flame-graph.json`, which is large and so is read only to be drawn. */
export const storedFlameGraph = z.object({
  unit: z.string(),
  functions: z.readonly(z.array(z.object({ name: z.string(), ...place }))),
  function: numbers,
  depth: numbers,
  base: z.optional(numbers),
  head: numbers,
});
