import { commands, ProgressLocation, type SecretStorage, Uri, window, workspace } from 'vscode';
import { SETTINGS_SECTION } from '../../../server/src/protocol/settings';
import { showSection } from '../commands/navigation';
import { notify } from '../notify';
import { chooseProject, mayRunPrograms } from '../prompts';
import type { Server } from '../server';
import { askWhatToFetch } from './ask';
import { type DiffOutcome, type DiffRequest, explainFailure, runDiff } from './diff';
import { askForToken, TOKEN_SECRET } from './token';

const PROGRAM_SETTING = `${SETTINGS_SECTION}.hotpathPath`;

export async function fetchComparison(server: Server, secrets: SecretStorage): Promise<void> {
  if (!mayRunPrograms('Fetch Comparison')) return;
  const project = await chooseProject(server);
  if (!project) return;
  const { rootUri, names } = await server.request('hotpathLens/project', project);
  const root = Uri.parse(rootUri);
  const request = await askWhatToFetch(root.fsPath, names);
  if (request) await fetchAndShow(server, secrets, root, request);
}

async function fetchAndShow(server: Server, secrets: SecretStorage, root: Uri, request: DiffRequest): Promise<void> {
  const program = workspace.getConfiguration(undefined, root).get<string>(PROGRAM_SETTING) || 'hotpath';
  const fromEnvironment = process.env.HOTPATH_API_TOKEN?.trim();
  const run = (token: string | undefined) => runWithProgress(program, root.fsPath, request, token);
  // The first try may have no token, so that nobody is asked for one before learning that the program is missing.
  let outcome = await run(fromEnvironment || (await secrets.get(TOKEN_SECRET)));
  if (outcome.kind === 'missing-token' && !fromEnvironment) {
    const token = await askForToken(secrets);
    if (token) outcome = await run(token);
  }
  if (outcome.kind === 'cancelled') return;
  if (outcome.kind === 'comparison') {
    const { benchmark } = request;
    await server.request('hotpathLens/saveComparison', { uri: root.toString(), benchmark, text: outcome.text });
    const fetched = await server.refresh(root, benchmark);
    return showSection({ benchmarkId: fetched?.id ?? benchmark });
  }
  if (outcome.kind === 'refused-token' && !fromEnvironment) await secrets.delete(TOKEN_SECRET);
  const openSetting = () => commands.executeCommand('workbench.action.openSettings', PROGRAM_SETTING);
  notify('error', explainFailure(outcome, { program, request, tokenFromEnvironment: Boolean(fromEnvironment) }), {
    ...(outcome.kind === 'missing-program' && { 'Open Setting': openSetting }),
    'Try Again': () => fetchAndShow(server, secrets, root, request),
  });
}

function runWithProgress(program: string, cwd: string, request: DiffRequest, token?: string): Thenable<DiffOutcome> {
  const title = `Fetching the comparison for ${request.benchmark}`;
  return window.withProgress({ location: ProgressLocation.Notification, title, cancellable: true }, (_, cancel) => {
    const controller = new AbortController();
    cancel.onCancellationRequested(() => controller.abort());
    return runDiff(request, { program, cwd, token, signal: controller.signal });
  });
}
