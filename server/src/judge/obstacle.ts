import type { SectionSpec } from '../policy/catalogue';
import type { Comparison } from '../results/comparison';

/** Why a section's sides cannot be compared, with the remedy, as the end of a sentence. */
export function obstacleTo(spec: SectionSpec, { sections, baselines, recorded }: Comparison): string | undefined {
  const paired = sections.find(({ id }) => id === spec.id);
  if (baselines.length === 0 && (paired?.head || recorded)) return 'there is no baseline';
  const inBase = paired?.bases.some(Boolean);
  if (!paired?.head) return `${inBase ? 'head' : 'the run'} did not measure it; ${spec.remedy}`;
  if (!inBase) return `the baseline did not measure it; ${spec.remedy}`;
  return paired.mismatch && `${paired.mismatch}; measure both sides alike`;
}
