import { version } from '../../../package.json';
import { InputError } from '../common/input-error';
import { messagesOf } from '../common/notice';
import { passes } from '../judge/judge';
import { renderJson } from '../render/json';
import type { Report } from '../render/report';
import { renderText } from '../render/text';
import type { Benchmark, Unjudged } from '../service/model';
import { locatedReportOf, type ReportOptions, reportOf, unjudgedReportOf } from '../service/report';
import { topOf } from '../workspace/root';
import type { VerdictOptions } from './options';
import { print, printError, printJson, startedByEditor, wantsColour } from './output';

/** Writes a benchmark's verdict in the chosen format, and sets the exit status. */
export async function printVerdict(benchmark: Benchmark, options: VerdictOptions): Promise<void> {
  const { judgement, root, policy, dialect } = benchmark;
  const { format } = options;
  // A terminal would show the one sentence twice. Any other format has a reader that looks for the state.
  if (benchmark.failure && format === 'text') throw new InputError(benchmark.failure.message);
  const report = await reportFor(root, benchmark, options);
  process.exitCode = passes(judgement, options) ? 0 : 1;
  if (format === 'json') printJson(renderJson(report));
  else if (format === 'sarif') printJson((await import('../render/annotations')).renderSarif(report, version));
  else if (format === 'github') print((await import('../render/annotations')).renderGithub(report));
  else if (format === 'markdown') print((await import('../render/markdown')).renderMarkdown(report));
  else print(renderText(report, wantsColour()));

  for (const message of messagesOf(judgement.comparison.notices, 'problem')) printError(message);
  if (!startedByEditor && !policy && !benchmark.failure && (!benchmark.recorded || options.check)) {
    printError(
      `No ${dialect} was found at hotpath/${dialect}.toml in ${root}; write one with \`hotpath-lens init${dialect === 'gate' ? ' --gate' : ''}\`, or pass --policy.`,
    );
  }
}

/** The same for several benchmarks as one document. The exit status is the worst. */
export async function printVerdicts(
  root: string,
  benchmarks: readonly (Benchmark | Unjudged)[],
  options: VerdictOptions,
): Promise<void> {
  const { projectJson, projectMarkdown, projectSarif, projectText } = await import('../render/project');
  const { format } = options;
  const reports: Report[] = [];
  for (const benchmark of benchmarks) reports.push(await reportFor(root, benchmark, options));
  process.exitCode = reports.every(({ judgement }) => passes(judgement, options)) ? 0 : 1;
  if (format === 'json') printJson(projectJson(reports));
  else if (format === 'sarif') printJson(projectSarif(reports, version));
  else if (format === 'github') print((await import('../render/annotations')).renderGithub(...reports));
  else if (format === 'markdown') print(projectMarkdown(reports));
  else print(projectText(reports, wantsColour()));
}

async function reportFor(root: string, benchmark: Benchmark | Unjudged, options: VerdictOptions): Promise<Report> {
  const shape: ReportOptions = {
    // A terminal opens paths from the working directory, and a code host from the repository's root.
    from: options.format === 'text' ? process.cwd() : topOf(root),
    rows: options.full ? 'all' : options.advisory ? 'advisory' : 'findings',
    precise: options.precise === true,
  };
  if ('problem' in benchmark) return unjudgedReportOf(benchmark, shape);
  return options.format === 'json' ? reportOf(benchmark, shape) : locatedReportOf(benchmark, shape);
}
