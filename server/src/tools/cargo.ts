// What the readers of `cargo bench` output share.
import { shown } from '../common/wording';
import { buildFailureIn } from '../results/input/console';

/** Why the output is not whole. A failure that cargo reports explains any damage that the reader found. */
export function cargoFaults(lines: readonly string[], damage?: string): string[] {
  const panic = lines.find((line) => / panicked at /.test(line));
  const stopped = lines.some((line) => line.startsWith('error: bench failed'));
  const failure =
    (stopped || (panic && damage)) &&
    `a benchmark failed${panic ? ` (${shown(panic)})` : ''}, so fix it and measure again`;
  const cause = buildFailureIn(lines) ?? (failure || damage);
  return cause ? [cause] : [];
}
