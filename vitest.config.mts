import { defineConfig, type TestProjectInlineConfiguration } from 'vitest/config';
import { EDITOR_WINDOWS, missingEditorTools } from './scripts/tools.mjs';

export default defineConfig(({ mode }) => {
  const fast: TestProjectInlineConfiguration = {
    test: {
      name: 'fast',
      include: ['test/**/*.test.{ts,tsx}'],
      exclude: ['test/{editor,install,real-tools,fixtures}/**'],
      // The default leaves a core free, which on two cores is half of them.
      maxWorkers: '100%',
      // Node reads these at every start, and the tests start it over a thousand times. None of them uses TLS.
      env: { NODE_EXTRA_CA_CERTS: '' },
      testTimeout: 60_000,
      hookTimeout: 60_000,
    },
  };
  const install: TestProjectInlineConfiguration = {
    test: { name: 'install', include: ['test/install/*.test.ts'], testTimeout: 300_000, sequence: { groupOrder: 1 } },
  };
  const editor: TestProjectInlineConfiguration = {
    test: {
      name: 'editor',
      include: [mode === 'screenshot' ? 'test/editor/screenshot.ts' : 'test/editor/*.test.ts'],
      globalSetup: 'test/support/editor-server.ts',
      maxWorkers: EDITOR_WINDOWS,
      // A worker keeps its browser from one file to the next.
      isolate: false,
      sequence: { groupOrder: 2 },
      testTimeout: 120_000,
      hookTimeout: 120_000,
      expect: { poll: { timeout: 30_000, interval: 50 } },
    },
  };
  // These install compilers, profilers and packages, which is too slow for every change.
  const tools: TestProjectInlineConfiguration = {
    test: {
      name: 'tools',
      include: ['test/real-tools/*.test.ts'],
      testTimeout: 600_000,
      hookTimeout: 600_000,
      fileParallelism: false,
    },
  };
  if (mode === 'tools') return { test: { projects: [tools] } };
  const canRunEditor = !missingEditorTools() || process.env.HOTPATH_LENS_REQUIRE_TOOLS;
  return { test: { projects: canRunEditor ? [fast, install, editor] : [fast, install] } };
});
