import type { SecretStorage } from 'vscode';
import { notify } from '../notify';
import { askText } from '../prompts';

export const TOKEN_SECRET = 'hotpathApiToken';

/** Asks for the token and keeps it in VS Code's secret storage. Nothing means that the user declined. */
export async function askForToken(secrets: SecretStorage): Promise<string | undefined> {
  const token = await askText({
    title: 'hotpath Cloud API token',
    prompt: "It is kept in VS Code's secret storage, and given only to the hotpath program",
    placeHolder: 'Create one at hotpath.rs/app/tokens',
    password: true,
  });
  if (token) await secrets.store(TOKEN_SECRET, token);
  return token;
}

export async function forgetToken(secrets: SecretStorage): Promise<void> {
  await secrets.delete(TOKEN_SECRET);
  notify('info', 'No hotpath Cloud token is kept any more. Fetch Comparison will ask for one.');
}
