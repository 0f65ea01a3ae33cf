import { version } from '../../../package.json';
import { messagesOf } from '../common/notice';
import { judge, passes } from '../judge/judge';
import { dialectOf } from '../policy/catalogue';
import type { Report } from '../render/report';
import { readAppliedPolicy } from '../workspace/applied-policy';
import type { Loaded } from '../workspace/load';
import { labelOf } from '../workspace/paths';
import { findGitRoot } from '../workspace/root';
import { sideLabel } from '../workspace/sides';
import type { VerdictOptions } from './options';
import { print, printError, printJson, wantsColour } from './output';

/** Judges loaded results, writes the verdict in the chosen format and sets the exit status. */
export async function deliverVerdict(
  root: string,
  { benchmark, comparison, sides }: Loaded,
  options: VerdictOptions,
): Promise<void> {
  const applied = readAppliedPolicy(root, benchmark, comparison.head, options.policy);
  const judgement = judge(comparison, applied?.policy);
  // A terminal opens paths from the working directory, and a code host from the repository's root.
  const from = options.format === 'text' ? process.cwd() : (findGitRoot(root) ?? root);
  const policyFile = applied?.path && labelOf(from, applied.path);
  const report: Report = {
    judgement,
    benchmark,
    policyFile,
    files: sides.map((side) => sideLabel(from, side)),
    policyLabel: policyFile ?? applied?.label,
    rows: options.full ? 'all' : options.advisory ? 'advisory' : 'findings',
    precise: options.precise === true,
  };
  process.exitCode = passes(judgement, options) ? 0 : 1;
  if (options.format === 'json') printJson((await import('../render/json')).renderBody(report));
  else
    await write({ ...report, placeOf: await (await import('./places')).placesFor(report, root, from) }, options.format);

  for (const message of messagesOf(comparison.notices, 'problem')) printError(message);
  if (!applied && (!comparison.recorded || options.check)) {
    const dialect = dialectOf(comparison.head.tool);
    printError(
      `No ${dialect} was found at hotpath/${dialect}.toml in ${root}; write one with \`hotpath-lens init${dialect === 'gate' ? ' --gate' : ''}\`, or pass --policy.`,
    );
  }
}

async function write(report: Report, format: VerdictOptions['format']): Promise<void> {
  if (format === 'sarif') printJson((await import('../render/annotations')).renderSarif(report, version));
  else if (format === 'github') print((await import('../render/annotations')).renderGithub(report));
  else if (format === 'markdown') print((await import('../render/markdown')).renderMarkdown(report));
  else print((await import('../render/text')).renderText(report, wantsColour()));
}
