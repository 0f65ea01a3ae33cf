import { type ExtensionContext, MarkdownString, StatusBarAlignment, ThemeColor, window } from 'vscode';
import { capitalised } from '../../../server/src/common/wording';
import type { Status } from '../../../server/src/protocol/status';
import type { Server } from '../server';
import { appearanceOf } from './appearance';

const MAX_LISTED_BENCHMARKS = 10;

/** The one status bar item: the worst verdict, with each benchmark's files and policy in its tooltip. */
export function registerStatusItem(context: ExtensionContext, server: Server): void {
  const item = window.createStatusBarItem('verdict', StatusBarAlignment.Left);
  item.name = 'Hotpath Lens Verdict';
  context.subscriptions.push(
    item,
    server.onDidChangeStatus((status) => {
      if (status === 'idle' || server.isUnobtrusive) return;
      const { icon, background, text, command, target } = appearanceOf(status);
      item.text = `$(${icon}) ${text}`;
      item.backgroundColor = background && new ThemeColor(`statusBarItem.${background}Background`);
      item.accessibilityInformation = { label: text, role: 'button' };
      item.command = { title: text, command, arguments: [target] };
      item.tooltip = typeof status === 'string' ? undefined : tooltipOf(status);
      item.show();
    }),
  );
}

function tooltipOf({ benchmarks }: Status): MarkdownString {
  const tooltip = new MarkdownString();
  const listed = benchmarks.slice(0, MAX_LISTED_BENCHMARKS);
  for (const { label, dialect, text, files, policy, notices, unreadable } of listed) {
    tooltip.appendMarkdown('**').appendText(label.trim()).appendMarkdown('**: ').appendText(text).appendMarkdown('\n');
    const inputs = [`Results: ${files.join(', ')}`, `${capitalised(dialect)}: ${policy ?? 'none'}`];
    for (const line of [...notices, ...(unreadable ? [] : inputs)]) {
      tooltip.appendMarkdown('\n- ').appendText(line.replace(/\s+/g, ' '));
    }
    tooltip.appendMarkdown('\n\n');
  }
  const unlisted = benchmarks.length - listed.length;
  if (unlisted > 0) tooltip.appendText(`And ${unlisted} more. `);
  return tooltip.appendText(benchmarks.length > 0 ? 'Click to show the results.' : 'Click to see where results go.');
}
