import { historyJson, historyText } from '../render/history/text';
import { describeHistory, type HistoryRequest } from '../service/history';
import { print, printJson } from './output';

interface ShowOptions extends HistoryRequest {
  readonly check?: boolean;
  readonly strict?: boolean;
  readonly format: 'text' | 'json' | 'html';
}

export async function show(root: string, options: ShowOptions): Promise<void> {
  const report = await describeHistory(root, options);
  const passes = report.state === 'passed' || (report.state === 'passed_with_warnings' && !options.strict);
  if (options.check && !passes) process.exitCode = 1;
  if (options.format === 'json') printJson(historyJson(report));
  else if (options.format === 'text') print(historyText(report));
  else print((await import('../render/history/page')).historyPage(report));
}
