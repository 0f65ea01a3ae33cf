import * as z from 'zod/mini';
import { notice } from './run-record';
import { run } from './schema';
import { FORMAT_VERSION } from './version';

/** One benchmark of a source file, measured alone. Add optional fields, and change none. */
export const storedSingle = z.object({
  type: z.literal('hotpath_lens_single'),
  version: z.literal(FORMAT_VERSION),
  /** Its name in its file. */
  name: z.string(),
  /** The name that chooses its gate. */
  benchmark: z.string(),
  against: z.string(),
  /** The baseline's commit. */
  commit: z.string(),
  /** The hash of each file in which the measured code differed from that commit, by its path in the repository. */
  changes: z.record(z.string(), z.string()),
  notices: z.readonly(z.array(notice)),
  base: run,
  head: run,
});
