import * as z from 'zod/mini';
import { InputError } from '../../common/input-error';
import { RESULT_SECTIONS, UNITS } from '../../policy/catalogue';

const text = z.optional(z.string());
const number = z.optional(z.number());
const byName = <T extends z.ZodMiniType>(value: T) => z.record(z.string(), value);

const location = z.object({ file: z.string(), line: z.number(), column: number });
export const problem = z.object({ key: z.string(), message: z.string(), resource: text });
export const warnings = z.optional(
  z.array(z.object({ code: z.string(), message: z.string(), key: text, resource: text })),
);
export const origin = z.catchall(z.object({ kind: z.string() }), text);

const distribution = z.union([
  z.object({ rule: z.enum(['nearest-rank', 'linear']), sorted: z.array(z.number()) }),
  z.object({ rule: z.literal('table'), values: byName(z.number()) }),
]);

const entry = z.object({
  key: z.string(),
  count: number,
  identities: z.optional(z.array(z.string())),
  worse: z.optional(z.literal('down')),
  share: number,
  metrics: byName(z.number()),
  bounds: z.optional(byName(z.tuple([z.number(), z.number()]))),
  rounding: z.optional(byName(z.number())),
  unreadable: z.optional(z.array(z.string())),
  blank: z.optional(z.array(z.string())),
  distributions: z.optional(byName(distribution)),
  outliersRemoved: z.optional(z.boolean()),
  boundsOptional: z.optional(z.boolean()),
  rounds: z.optional(
    z.array(z.object({ metrics: byName(z.number()), distributions: z.optional(byName(distribution)) })),
  ),
  unit: z.optional(z.enum(UNITS)),
  basis: text,
  parameters: text,
  location: z.optional(location),
  origin: z.optional(origin),
});

const table = z.object({
  section: z.enum(RESULT_SECTIONS.map(({ id }) => id)),
  entries: z.array(entry).check(z.refine((entries) => new Set(entries.map(({ key }) => key)).size === entries.length)),
  coverage: z.optional(z.object({ included: z.number(), total: z.number() })),
  mostOmitted: number,
  mode: text,
  percentiles: z.optional(z.array(z.number())),
  environment: z.optional(byName(z.string())),
});

const positive = z.int().check(z.positive());
const rounds = z.object({
  id: z.string(),
  side: z.enum(['base', 'head']),
  count: positive,
  looks: positive,
  tests: positive,
  outOfTime: z.optional(z.boolean()),
});

/** A run as version 1 of our files stores it. Users keep these files, so fields may be added but never changed. */
export const run = z.object({
  kind: z.literal('run'),
  tool: z.string(),
  format: z.string(),
  tables: z.array(table),
  conditions: z.object({
    cpu: text,
    cores: number,
    os: text,
    architecture: text,
    runtime: text,
    toolVersion: text,
    build: z.optional(z.enum(['release', 'debug'])),
    debugger: z.optional(z.boolean()),
  }),
  notes: z.array(z.string()),
  problems: z.array(problem),
  warnings,
  benchmark: text,
  commit: text,
  uncommitted: z.optional(z.boolean()),
  createdAt: text,
  sourceRoot: text,
  primarySection: text,
  workload: z.optional(z.object({ program: text, benchmark: text, iterations: text })),
  totals: z.optional(z.object({ elapsed: number, allocated: number, peak_rss: number })),
  rounds: z.optional(rounds),
});

/** The value, or an error that names the first field at fault. */
export function checked<T>(schema: z.ZodMiniType<T>, json: unknown, what: string): T {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const path = result.error.issues[0]?.path.map(String).join('.');
  throw new InputError(`this ${what} is damaged: \`${path}\` is missing or has a value that cannot be read`);
}
