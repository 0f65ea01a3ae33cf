import { getHeapStatistics } from 'node:v8';
import { at, numberOf } from '../results/input/json';

/** Thread stacks and V8's reserves count against `ulimit` although they are not resident. */
const RESERVED = { data: 100 * 2 ** 20, virtual: 1000 * 2 ** 20 };

/** The bytes left under the tightest of Node's heap limit, a container's limit and `ulimit`. */
export function freeMemory(): number {
  const report = process.report.getReport();
  // Older releases of Node call these kilobytes, although they are bytes.
  const ulimit = (name: string) =>
    numberOf(at(report, 'userLimits', `${name}_bytes`, 'soft') ?? at(report, 'userLimits', `${name}_kbytes`, 'soft')) ??
    Infinity;
  const forProcess = Math.min(
    process.constrainedMemory() || Infinity,
    ulimit('data_seg_size') - RESERVED.data,
    ulimit('virtual_memory') - RESERVED.virtual,
  );
  return Math.min(getHeapStatistics().total_available_size, forProcess - process.memoryUsage.rss());
}
