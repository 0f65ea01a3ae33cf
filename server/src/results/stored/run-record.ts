import * as z from 'zod/mini';
import { FORMAT_VERSION } from './version';

const text = z.optional(z.string());

export const notice = z.object({
  code: z.string(),
  severity: z.enum(['problem', 'warning', 'note']),
  subject: text,
  resource: text,
  message: z.string(),
});

const side = z.object({
  commit: z.string(),
  uncommitted: z.optional(z.boolean()),
  createdAt: z.string(),
  /** Tells when other results have been put in the side's place. */
  fingerprint: z.string(),
});

/** `.run.json`: what `run` knows about its results, and most tools do not write. Add optional fields, and change none. */
export const runRecord = z.object({
  type: z.literal('hotpath_lens_run'),
  version: z.literal(FORMAT_VERSION),
  against: z.string(),
  exact: z.boolean(),
  machine: z.object({ cpu: text, cores: z.optional(z.number()), os: text, architecture: text }),
  harness: z.object({ paths: z.readonly(z.array(z.string())), hash: z.string() }),
  /** By the name of the side's folder. */
  sides: z.record(z.string(), side),
  /** The hash of each file in which the working tree differed from head's commit. The first release wrote none. */
  changes: z.optional(z.record(z.string(), z.string())),
  /** What the verdict says about how the sides were measured. */
  notices: z.optional(z.readonly(z.array(notice))),
  /** The first release wrote this in place of `notices`: a sentence for each way that both sides may be the same code. */
  doubts: z.optional(z.array(z.string())),
});

export type RunRecord = Omit<z.infer<typeof runRecord>, 'type' | 'version'>;
export type SideRecord = z.infer<typeof side>;

/** Left by a run that failed, until one succeeds. */
export const failedRun = z.object({ version: z.literal(FORMAT_VERSION), date: z.iso.datetime(), message: z.string() });
