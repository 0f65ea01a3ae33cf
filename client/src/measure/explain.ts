// From a regression to its cause, and back: Explain Regression, Measure Again and Open Profile.
import { commands, ProgressLocation, Uri, window, workspace } from 'vscode';
import { COMMANDS, type RegressionArgument } from '../../../server/src/protocol/commands';
import type { ShowArgument } from '../../../server/src/protocol/panel';
import type { RegressionFacts } from '../../../server/src/protocol/requests';
import { commitOf } from '../../../server/src/workspace/git';
import { showSection } from '../commands/navigation';
import { notify } from '../notify';
import { benchmarkOnScreen, revealBesidePanel } from '../panel';
import { withoutIcons } from '../plain-text';
import { browse, question } from '../prompts';
import type { Server } from '../server';
import { askForBaseCommit, askForProject, askForRunnable, openBenchmarksFile } from './ask';
import type { Runner } from './runner';

/** Goes to the cause, and profiles first unless these results have been explained. Only profiling needs trust. */
export async function explain(server: Server, runner: Runner, given?: RegressionArgument): Promise<void> {
  const title = 'Explain Regression';
  const target = await chooseTarget(server, title, given);
  if (!target) return;
  let facts = await server.request('hotpathLens/regression', target);
  if (!facts.isExplained || target.against !== undefined || target.again) {
    const { root } = (await askForProject(server, title, { uri: target.rootUri })) ?? {};
    if (!root) return;
    facts = await server.request('hotpathLens/regression', target);
    if (!facts.canProfile) return askForCommand(root, target.benchmark, 'profile');
    const baseline = await chooseBaseline(root, title, target.against ?? facts.baseline);
    if (!baseline) return;
    const args = ['explain', `--benchmark=${target.benchmark}`, ...baseline.flags];
    if (facts.entry !== undefined) args.push(`--entry=${facts.entry}`);
    if (facts.cost !== undefined) args.push(`--cost=${facts.cost}`);
    if (!(await runner.run({ title: `Explaining ${target.benchmark}`, root, args, measures: true }))) return;
    await server.refresh(root, target.benchmark);
    facts = await server.request('hotpathLens/regression', target);
  }
  await showCause(server, facts);
}

/** Measures the working tree against the baseline that it regressed from, and says whether that is mended. */
export async function measureAgain(server: Server, runner: Runner, given?: RegressionArgument): Promise<void> {
  const title = 'Measure Again';
  const target = await chooseTarget(server, title, given);
  if (!target) return;
  const { benchmark, rootUri } = target;
  const { id, regressions, runFlags, baseline: commit } = await server.request('hotpathLens/regression', target);
  if (regressions.length === 0) {
    return notify('info', `The latest results of ${benchmark} have no such regression to measure again.`, {
      'Run Benchmark…': () => commands.executeCommand('hotpathLens.runBenchmark'),
    });
  }
  const project = await askForProject(server, title, { uri: rootUri });
  if (!project) return;
  const { root, runnable } = project;
  if (!runnable.includes(benchmark)) return askForCommand(root, benchmark, 'measure');
  const baseline = await chooseBaseline(root, title, commit);
  if (!baseline) return;
  const args = ['run', `--benchmark=${benchmark}`, ...baseline.flags, ...runFlags];
  if (!(await runner.run({ title: `Measuring ${benchmark} again`, root, args, measures: true }))) return;

  await server.refresh(root, benchmark);
  const params = { benchmarkId: id, regressions, chosenBaseline: baseline.chosen };
  const { message, isClean, entry } = await server.request('hotpathLens/recheck', params);
  await showSection({ benchmarkId: id });
  const next: RegressionArgument = { rootUri, benchmark, entry: entry?.key, section: entry?.section };
  notify(isClean ? 'info' : 'warning', message, entry && { Explain: () => explain(server, runner, next) });
}

/** `clicked` is a file from the Explorer's menu. */
export async function openProfile(server: Server, clicked: unknown): Promise<void> {
  const isFile = clicked instanceof Uri && clicked.scheme === 'file';
  const file = isFile ? clicked : (await browse('Profile', false, workspace.workspaceFolders?.[0]?.uri))?.[0];
  if (!file) return;
  const flame = await window.withProgress({ location: ProgressLocation.Window, title: 'Reading the profile' }, () =>
    server.request('hotpathLens/openProfile', { uri: file.toString() }),
  );
  await commands.executeCommand(COMMANDS.showPanel, { flame } satisfies ShowArgument);
}

async function showCause({ client }: Server, { id, cause }: RegressionFacts): Promise<void> {
  const { asUri, asRange } = client.protocol2CodeConverter;
  if (cause) await revealBesidePanel(asUri(cause.uri), asRange(cause.range));
  const show: ShowArgument = { benchmark: id, flame: id, suspect: cause?.rank, preserveFocus: cause !== undefined };
  await commands.executeCommand(COMMANDS.showPanel, show);
}

/** From the palette it is the regressed benchmark on screen. With none regressed, any that can be run. */
async function chooseTarget(
  server: Server,
  title: string,
  given?: RegressionArgument,
): Promise<RegressionArgument | undefined> {
  if (given?.rootUri) return given;
  const regressed = server.benchmarks.filter(({ state }) => state === 'regressed');
  if (regressed.length === 0) {
    const runnable = await askForRunnable(server, title);
    return runnable && { rootUri: runnable.root.toString(), benchmark: runnable.benchmark };
  }
  const items = regressed.map(({ id, label, text, rootUri, name }) => ({
    id,
    label: withoutIcons(label),
    description: text,
    target: { rootUri, benchmark: name },
  }));
  const obvious = items.length === 1 ? items[0] : items.find(({ id }) => id === benchmarkOnScreen(server)?.id);
  return (obvious ?? (await window.showQuickPick(items, question(title, 'Which benchmark?'))))?.target;
}

/**
 * The very commit that the results were compared with. Its branch may have moved on and now hold the regression, which
 * would then seem to be gone. It asks when the results name no commit that is here.
 */
async function chooseBaseline(root: Uri, title: string, commit: string | undefined) {
  if (commit !== undefined && (await commitOf(root.fsPath, commit)))
    return { flags: [`--against=${commit}`, '--exact'] };
  const chosen = await askForBaseCommit(
    root,
    title,
    'The baseline commit of these results is not known here. Which commit was it?',
  );
  return chosen === undefined ? undefined : { flags: [`--against=${chosen}`], chosen };
}

function askForCommand(root: Uri, benchmark: string, verb: string): void {
  notify('info', `To ${verb} ${benchmark}, give it a \`command\` in hotpath/benchmarks.toml.`, {
    'Open the File': () => openBenchmarksFile(root),
  });
}
