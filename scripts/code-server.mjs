// Runs code-server with a profile of its own, for `npm start` and the editor tests.
import { once } from 'node:events';
import { mkdir, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa } from 'execa';
import { findCodeServer } from './tools.mjs';

const START_TIMEOUT_MS = 60_000;

/**
 * Installs the extension into the profile and serves on a free loopback port.
 * @param {{ profile: string, vsix: string, password?: string, flags?: string[] }} options
 *   Without a password, anyone on this machine can connect.
 */
export async function startCodeServer({ profile, vsix, password, flags = [] }) {
  const launcher = findCodeServer();
  if (!launcher) throw new Error('code-server was not found.');
  const config = join(profile, 'config.yaml');
  await mkdir(join(profile, 'data', 'User'), { recursive: true });
  await writeFile(config, password ? `auth: password\npassword: "${password}"\n` : 'auth: none\n', { mode: 0o600 });
  const args = [...launcher.args, '--config', config, '--user-data-dir', join(profile, 'data')];
  args.push('--extensions-dir', join(profile, 'extensions'));
  const env = {
    EXTENSIONS_GALLERY: '{}',
    // These would override the port and the password, or hand the request to the editor whose terminal this is.
    PORT: undefined,
    CODE_SERVER_HOST: undefined,
    PASSWORD: undefined,
    HASHED_PASSWORD: undefined,
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  await execa(launcher.program, [...args, '--install-extension', vsix, '--force'], { env });

  const address = `127.0.0.1:${await freePort()}`;
  args.push('--bind-addr', address, '--disable-telemetry', '--disable-update-check', '--disable-proxy');
  args.push('--disable-getting-started-override', '--ignore-last-opened', ...flags);
  // A process group of its own lets `stop` end the extension hosts too.
  const child = execa(launcher.program, args, { env, detached: true, reject: false, all: true, stdin: 'ignore' });
  const { pid } = child;
  if (pid === undefined) throw new Error(`code-server did not start: ${(await child).shortMessage}`);
  const running = () => child.exitCode === null && child.signalCode === null;
  const stop = async () => {
    if (running()) process.kill(-pid);
    await child;
  };
  const url = `http://${address}`;
  for (const deadline = Date.now() + START_TIMEOUT_MS; running() && Date.now() < deadline; await sleep(100)) {
    const health = await fetch(`${url}/healthz`).catch(() => undefined);
    if (health?.ok) return { url, pid, stop };
  }
  await stop();
  throw new Error(`code-server did not start:\n${(await child).all}`);
}

/**
 * @param {string} profile
 * @param {Readonly<Record<string, unknown>>} settings They replace the defaults below.
 */
export async function writeUserSettings(profile, settings = {}) {
  // Without these, a welcome page and the chat side bar fill the window.
  const quiet = {
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'workbench.tips.enabled': false,
    'chat.disableAIFeatures': true,
    'telemetry.telemetryLevel': 'off',
    'extensions.autoUpdate': false,
    'extensions.autoCheckUpdates': false,
    'extensions.ignoreRecommendations': true,
    'files.autoSave': 'off',
  };
  await writeFile(join(profile, 'data', 'User', 'settings.json'), JSON.stringify({ ...quiet, ...settings }, null, 2));
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  await once(server.close(), 'close');
  return port;
}
