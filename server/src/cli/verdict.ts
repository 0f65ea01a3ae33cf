import { version } from '../../../package.json';
import { messagesOf } from '../common/notice';
import { passes } from '../judge/judge';
import { renderGithub, renderSarif } from '../render/annotations';
import { renderBody } from '../render/json';
import { renderMarkdown } from '../render/markdown';
import { renderText } from '../render/text';
import type { Benchmark } from '../service/model';
import { locatedReportOf, type ReportOptions, reportOf } from '../service/report';
import { findGitRoot } from '../workspace/root';
import type { VerdictOptions } from './options';
import { print, printError, printJson, wantsColour } from './output';

/** Writes a benchmark's verdict in the chosen format, and sets the exit status. */
export async function printVerdict(benchmark: Benchmark, options: VerdictOptions): Promise<void> {
  const { judgement, root, policy, dialect } = benchmark;
  const { format } = options;
  const shape: ReportOptions = {
    // A terminal opens paths from the working directory, and a code host from the repository's root.
    from: format === 'text' ? process.cwd() : (findGitRoot(root) ?? root),
    rows: options.full ? 'all' : options.advisory ? 'advisory' : 'findings',
    precise: options.precise === true,
  };
  const report = format === 'json' ? reportOf(benchmark, shape) : await locatedReportOf(benchmark, shape);
  process.exitCode = passes(judgement, options) ? 0 : 1;
  if (format === 'json') printJson(renderBody(report));
  else if (format === 'sarif') printJson(renderSarif(report, version));
  else if (format === 'github') print(renderGithub(report));
  else if (format === 'markdown') print(renderMarkdown(report));
  else print(renderText(report, wantsColour()));

  for (const message of messagesOf(judgement.comparison.notices, 'problem')) printError(message);
  if (!policy && (!benchmark.recorded || options.check)) {
    printError(
      `No ${dialect} was found at hotpath/${dialect}.toml in ${root}; write one with \`hotpath-lens init${dialect === 'gate' ? ' --gate' : ''}\`, or pass --policy.`,
    );
  }
}
