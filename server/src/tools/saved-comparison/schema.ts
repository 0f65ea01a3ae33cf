import * as z from 'zod/mini';
import { origin, problem, run, warnings } from '../../results/stored/schema';

// Only what judging needs is required, and unknown fields and enum values pass: hotpath adds them without a release.
const maybe = z.nullish;
const text = maybe(z.string());
const whole = z.int().check(z.minimum(0));
const texts = maybe(z.array(z.string()));
const coverage = maybe(z.object({ included: whole, total: whole }));

const cell = z.object({
  column: z.string(),
  unit: text,
  base: text,
  head: text,
  change_percent: maybe(z.number()),
  crossed: text,
  role: text,
});

const row = z
  .object({
    key: text,
    name: text,
    location: z.optional(z.unknown()),
    presence: text,
    outcome: z.string(),
    cells: maybe(z.array(cell)),
    unreadable: texts,
  })
  .check(z.refine(({ key, name }) => typeof (key ?? name) === 'string', { path: ['key'] }));

const section = z.object({
  resource: z.string(),
  mode: text,
  family: z.object({
    name: z.string(),
    judged: z.boolean(),
    min_percent_change: z.number(),
    metrics: z.array(z.string()),
    counts: maybe(z.record(z.string(), z.unknown())),
  }),
  base_coverage: coverage,
  head_coverage: coverage,
  rows: maybe(z.array(row)),
  omitted_from_base: texts,
  omitted_from_head: texts,
});

const budgetFinding = z.object({
  resource: z.string(),
  rule: whole,
  pattern: z.string(),
  message: text,
  entity: maybe(z.object({ key: text, name: text, location: z.optional(z.unknown()) })),
  check: z.object({ on: z.string(), implied: maybe(z.boolean()), family: text, column: text }),
  bound: z.string(),
  unit: text,
  limit: z.string(),
  actual: z.string(),
  broken: z.boolean(),
  lens: maybe(
    z.object({
      limit: z.number(),
      actual: z.number(),
      strict: z.boolean(),
      sanity: z.optional(z.boolean()),
      relative_to: z.optional(z.string()),
      origin: z.optional(origin),
    }),
  ),
});

export const savedSchema = z.object({
  benchmark: text,
  repository: text,
  rows: text,
  verdict: z.object({
    judged: z.boolean(),
    regressed: z.boolean(),
    regressions: whole,
    improvements: maybe(whole),
    budgets_broken: maybe(whole),
    inconclusive: maybe(whole),
  }),
  budgets: maybe(z.object({ rules: maybe(whole), findings: maybe(z.array(budgetFinding)), notes: texts })),
  problems: maybe(z.array(problem)),
  warnings,
  incomplete: texts,
  result: z.object({
    status: z.string(),
    side: text,
    error: text,
    sections: maybe(z.array(section)),
    skipped: texts,
    notes: texts,
  }),
  lens: maybe(
    z.object({
      policy: z.optional(z.object({ source: z.string(), dialect: z.enum(['policy', 'gate']) })),
      runs: z.optional(
        z.object({
          head: run,
          baselines: z.array(run),
          problems: z.array(problem),
          warnings,
          notes: z.optional(z.array(z.string())),
        }),
      ),
    }),
  ),
});

export type SavedComparison = z.infer<typeof savedSchema>;
export type SavedSection = z.infer<typeof section>;
export type SavedRow = z.infer<typeof row>;
export type SavedBudgetFinding = z.infer<typeof budgetFinding>;
