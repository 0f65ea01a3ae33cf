// Global set-up of the editor tests: packs dist/ as it stands and starts a code-server for each worker.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import type { TestProject } from 'vitest/node';
import { startCodeServer } from '../../scripts/code-server.mjs';
import { EDITOR_WINDOWS } from '../../scripts/tools.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    codeServers: { url: string; profile: string }[];
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  // The editor inherits this environment, and a developer's own token or policy must not reach it.
  for (const name of Object.keys(process.env)) if (/^HOTPATH_(?!LENS_)/.test(name)) delete process.env[name];
  // Node reads these at every start, and nothing here uses TLS.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const scratch = await mkdtemp(join(tmpdir(), 'hotpath-lens-editor-'));
  const vsix = join(scratch, 'hotpath-lens.vsix');
  await execaNode('scripts/package.mjs', [vsix]);
  // A closed window's extension host would otherwise wait three hours for it to come back.
  const flags = ['--reconnection-grace-time', '5'];
  // All windows of one code-server have the same user settings, so two workers cannot share it.
  const servers = await Promise.all(
    Array.from({ length: EDITOR_WINDOWS }, async (_, index) => {
      const profile = join(scratch, `profile-${index}`);
      return { profile, ...(await startCodeServer({ profile, vsix, flags })) };
    }),
  );
  project.provide(
    'codeServers',
    servers.map(({ url, profile }) => ({ url, profile })),
  );
  return async () => {
    await Promise.all(servers.map(({ stop }) => stop()));
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 });
  };
}
