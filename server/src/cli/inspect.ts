import { note, withNotices } from '../common/notice';
import { inspectionOf, inspectionText } from '../render/inspection';
import { readResultPath } from '../workspace/read-path';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

export async function inspect(path: string, { format }: FormatOptions): Promise<void> {
  const result = await readResultPath(path);
  const run =
    result.kind === 'run'
      ? result
      : withNotices(result.head, [
          note('saved-comparison', 'This is a comparison. The entries are those of head that it lists.'),
        ]);
  if (format === 'json') printJson(inspectionOf(run));
  else print(inspectionText(run));
}
