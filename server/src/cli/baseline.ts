import { someOf } from '../common/wording';
import { baselineMarkdown, driftMarkdown, driftText } from '../render/baseline';
import { escapeControls } from '../render/escape';
import { baselineDrift, describeBaseline, saveBaseline } from '../service/baselines';
import type { TuningOptions } from './options';
import { print, printError, printJson } from './output';

export async function save(root: string, options: TuningOptions & { reason: string; head?: string }): Promise<void> {
  const { path, benchmark, from, facts, uncommitted, revealing, overriddenBy } = await saveBaseline(root, options);
  if (options.format === 'json') printJson({ path, benchmark, from, ...facts, commit: facts.commit ?? null });
  else print(`Saved ${escapeControls(from)} as ${path}. Commit it to share it.\n`);
  if (uncommitted) printError('It was measured with uncommitted changes, so commit those with it.');
  if (overriddenBy.length > 0) {
    printError(
      `It is not used yet: ${someOf(overriddenBy)} comes first. To compare with the saved baseline, delete that, or take \`base\` out of hotpath/benchmarks.toml.`,
    );
  }
  if (revealing.length > 0) {
    printError(
      `Entries are matched by name, so these are saved as they are; check them before you commit: ${someOf(revealing)}.`,
    );
  }
}

export async function show(root: string, options: TuningOptions): Promise<void> {
  const { benchmark, facts, uncommitted, values } = await describeBaseline(root, options);
  if (options.format === 'json') printJson({ benchmark, ...facts, uncommitted, values });
  else print(baselineMarkdown(benchmark, facts, values, uncommitted));
}

export async function drift(root: string, options: TuningOptions & { check?: boolean }): Promise<void> {
  const { benchmark, versions, notes, holds } = await baselineDrift(root, options);
  if (options.check && !holds) process.exitCode = 1;
  if (options.format !== 'json')
    return print((options.format === 'text' ? driftText : driftMarkdown)(benchmark, versions, notes));
  const listed = versions.map(({ savedIn, ...rest }) => ({ saved_in: savedIn ?? null, ...rest }));
  printJson({ benchmark, versions: listed, notes });
}
