// Global set-up of the editor tests: packs dist/ as it stands and serves it from one code-server.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { execaNode } from 'execa';
import type { TestProject } from 'vitest/node';
import { startCodeServer } from '../../scripts/code-server.mjs';

declare module 'vitest' {
  interface ProvidedContext {
    codeServer: { url: string; pid: number; profile: string };
  }
}

export default async function setup(project: TestProject): Promise<() => Promise<void>> {
  // The editor inherits this environment, and a developer's own token or policy must not reach it.
  for (const name of Object.keys(process.env)) if (/^HOTPATH_(?!LENS_)/.test(name)) delete process.env[name];
  // Node reads these at every start, and nothing here uses TLS.
  delete process.env.NODE_EXTRA_CA_CERTS;
  const profile = await mkdtemp(join(tmpdir(), 'hotpath-lens-editor-'));
  const vsix = join(profile, 'hotpath-lens.vsix');
  await execaNode('scripts/package.mjs', [vsix]);
  // A closed window's extension host would otherwise wait three hours for it to come back.
  const { url, pid, stop } = await startCodeServer({ profile, vsix, flags: ['--reconnection-grace-time', '5'] });
  project.provide('codeServer', { url, pid, profile });
  return async () => {
    await stop();
    await rm(profile, { recursive: true, force: true, maxRetries: 5 });
  };
}
