import type { Notice } from '../common/notice';
import { counted, shown } from '../common/wording';
import { noticesJson } from '../render/history/text';
import { blocksText, noticeLines } from '../render/terminal';
import { addToHistory, importHistory } from '../service/recording';
import { HISTORY_BRANCH, pullHistory, pushHistory } from '../workspace/history-branch';
import type { FormatOptions } from './options';
import { print, printJson } from './output';

type Options = FormatOptions & { readonly benchmark?: string };
type RemoteOptions = FormatOptions & { readonly remote: string };

export async function add(root: string, head: string | undefined, options: Options & { commit?: string }) {
  const { notices, ...result } = await addToHistory(root, { ...options, head });
  const { benchmark, commit, from, added } = result;
  const where = `the history of \`${benchmark}\`, at commit ${commit.slice(0, 7)}`;
  report(options, result, [added ? `Added ${from} to ${where}.` : `${from} is already in ${where}.`], notices);
}

export async function importFile(root: string, file: string, options: Options): Promise<void> {
  const { benchmarks, notices } = await importHistory(root, file, options.benchmark);
  const lines = benchmarks.map(({ benchmark, suite, runs, added }) => {
    const known = added < runs ? ` It already had ${runs - added}.` : '';
    return `Added ${counted(added, 'run')} of ${shown(suite)} to the history of \`${benchmark}\`.${known}`;
  });
  report(options, { benchmarks }, lines, notices);
}

export async function push(root: string, options: RemoteOptions): Promise<void> {
  const { count, notices } = await pushHistory(root, options.remote);
  const line = `Pushed ${counted(count, 'new measurement')} to ${HISTORY_BRANCH} on ${options.remote}.`;
  report(options, { pushed: count }, [line], notices);
}

export async function pull(root: string, options: RemoteOptions): Promise<void> {
  const pulled = await pullHistory(root, options.remote);
  const line = pulled
    ? `Pulled ${counted(pulled.count, 'new measurement')} from ${HISTORY_BRANCH} on ${options.remote}.`
    : `There is no branch ${HISTORY_BRANCH} on ${options.remote} yet. The first \`history push\` makes it.`;
  report(options, { pulled: pulled?.count ?? 0 }, [line], pulled?.notices ?? []);
}

function report({ format }: FormatOptions, json: object, lines: readonly string[], notices: readonly Notice[]): void {
  if (format === 'json') printJson({ ...json, ...noticesJson(notices) });
  else print(blocksText([[...lines, ...noticeLines(notices)]]));
}
