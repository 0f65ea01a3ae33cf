import pc from 'picocolors';
import { causesLines, causesMarkdown, explanationJson } from '../render/causes';
import { type ExplainRequest, explainBenchmark } from '../service/explain';
import { causesOf } from '../service/report';
import { topOf } from '../workspace/root';
import { print, printJson, wantsColour } from './output';
import { withProgress } from './progress';

interface ExplainOptions extends ExplainRequest {
  readonly format: 'text' | 'json' | 'markdown';
}

export async function explain(root: string, command: readonly string[], options: ExplainOptions): Promise<void> {
  const explanation = (await withProgress((progress) => explainBenchmark(root, { ...options, command }, progress)))
    ?.result;
  if (!explanation) return;
  // A terminal opens paths from the working directory, and a code host from the repository's root.
  const from = options.format === 'text' ? process.cwd() : topOf(root);
  const causes = causesOf(explanation, root, from);
  if (options.format === 'json') printJson(explanationJson(explanation));
  else if (options.format === 'markdown') print(`${causesMarkdown(causes)}\n`);
  else print(`${causesLines(causes, pc.createColors(wantsColour())).join('\n')}\n`);
}
