import { cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { type BrowserContext, chromium } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, inject } from 'vitest';
import { writeUserSettings } from '../../scripts/code-server.mjs';
import { findChromium } from '../../scripts/tools.mjs';
import { Editor } from './editor-window';

export type { Editor };

export interface WindowOptions {
  /** A folder to copy as the workspace, such as `examples/orders`. */
  readonly copy?: string;
  /** Files to write into the workspace, by their path in it. */
  readonly files?: Readonly<Record<string, string>>;
  /** Changes the workspace before the window opens. */
  readonly prepare?: (workspace: string) => Promise<unknown>;
  readonly settings?: Readonly<Record<string, unknown>>;
  /** Opens the window in Restricted Mode. */
  readonly restricted?: boolean;
  /** The folder of another extension, loaded in this window only. */
  readonly otherExtension?: string;
  readonly viewport?: { readonly width: number; readonly height: number };
}

const STEADY_SETTINGS = {
  'security.workspace.trust.startupPrompt': 'never',
  'git.enabled': false,
  'editor.minimap.enabled': false,
  'editor.stickyScroll.enabled': false,
  'workbench.reduceMotion': 'on',
  'workbench.colorTheme': 'Dark Modern',
};

/**
 * One VS Code window on a fresh workspace for the tests of this file or `describe` block. Opening one takes seconds,
 * so let tests share it. A failed test leaves a screenshot in test-output/.
 */
export function useEditor(options: WindowOptions): () => Editor {
  let browser: BrowserContext | undefined;
  let editor: Editor | undefined;
  let failed = false;

  beforeAll(async () => {
    const { url, profile } = inject('codeServer');
    const workspace = await makeWorkspace(profile, options);
    const trust = { 'security.workspace.trust.enabled': options.restricted ?? false };
    await writeUserSettings(profile, { ...STEADY_SETTINGS, ...trust, ...options.settings });
    browser = await launchBrowser(profile, options);
    const query = new URLSearchParams({ folder: workspace });
    if (options.otherExtension) {
      const location = `vscode-remote://${new URL(url).host}${options.otherExtension}`;
      query.set('payload', JSON.stringify([['extensionDevelopmentPath', location]]));
    }
    editor = new Editor(browser.pages()[0] ?? (await browser.newPage()), workspace);
    await editor.page.goto(`${url}/?${query}`);
    await editor.ready();
  });

  // Each later test would wait out its timeouts in a window that is not as it expects.
  beforeEach(({ skip }) => skip(failed, 'an earlier test in this window failed'));

  afterEach(async ({ task }) => {
    if (task.result?.state !== 'fail') return;
    failed = true;
    await editor?.screenshot(`failed-${task.name.replace(/\W+/g, '-')}`);
  });

  afterAll(() => browser?.close());

  return () => {
    if (!editor) throw new Error('The window opens just before the first test.');
    return editor;
  };
}

async function makeWorkspace(profile: string, { copy, files = {}, prepare }: WindowOptions): Promise<string> {
  const workspace = join(await mkdtemp(join(profile, 'workspace-')), basename(copy ?? 'project'));
  await mkdir(workspace);
  const leftByRuns = ['target', '.hotpath', '.venv'].map((name) => join(copy ?? '', name));
  if (copy) await cp(copy, workspace, { recursive: true, filter: (path) => !leftByRuns.includes(path) });
  for (const [path, text] of Object.entries(files)) {
    await mkdir(dirname(join(workspace, path)), { recursive: true });
    await writeFile(join(workspace, path), text);
  }
  await prepare?.(workspace);
  return workspace;
}

async function launchBrowser(profile: string, { viewport }: WindowOptions): Promise<BrowserContext> {
  // Windows share the browser's caches, which makes them open sooner, but not what VS Code stores.
  const folder = join(profile, 'browser');
  for (const store of ['IndexedDB', 'Local Storage', 'Session Storage']) {
    await rm(join(folder, 'Default', store), { recursive: true, force: true });
  }
  const browser = await chromium.launchPersistentContext(folder, {
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    viewport: viewport ?? { width: 1400, height: 900 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  browser.setDefaultTimeout(45_000);
  return browser;
}
