import type { SecretStorage } from 'vscode';
import { TOKEN_SECRET } from '../fetch/token';
import { notify } from '../notify';

export async function forgetToken(secrets: SecretStorage): Promise<void> {
  await secrets.delete(TOKEN_SECRET);
  notify('info', 'No hotpath Cloud token is kept any more. Fetch Comparison will ask for one.');
}
