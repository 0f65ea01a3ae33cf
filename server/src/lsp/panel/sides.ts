/** The columns of a comparison: each baseline, then head. */
export function sideLabels(baselines: number): string[] {
  const bases = Array.from({ length: baselines }, (_, index) => (baselines === 1 ? 'Base' : `Base ${index + 1}`));
  return [...bases, 'Head'];
}
