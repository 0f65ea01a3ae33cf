import * as z from 'zod/mini';
import { FORMAT_VERSION } from '../results/stored/version';

const savedCalibration = z.object({
  version: z.literal(FORMAT_VERSION),
  benchmark: z.string(),
  /** The path from the root of the policy that was calibrated. */
  policy: z.string(),
  /** Empty when the results do not say. */
  machine: z.string(),
  date: z.string(),
  runs: z.number(),
  sections: z.array(
    z.object({
      section: z.string(),
      entries: z.number(),
      rounds: z.optional(z.object({ threshold: z.number(), catches: z.number() })),
      /** The first release wrote no `threshold`. */
      noisiest: z.array(
        z.object({ key: z.string(), metric: z.string(), noise: z.number(), threshold: z.optional(z.number()) }),
      ),
    }),
  ),
});

export type SavedCalibration = z.infer<typeof savedCalibration>;

/** A suggestion is only advice, so a damaged or newer one counts as none. */
export function parseCalibration(text: string): SavedCalibration | undefined {
  try {
    return savedCalibration.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
