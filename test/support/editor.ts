import { mkdirSync } from 'node:fs';
import { cp, mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect, inject } from 'vitest';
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
  'editor.cursorBlinking': 'solid',
  'typescript.disableAutomaticTypeAcquisition': true,
  'typescript.tsserver.useSyntaxServer': 'always',
  'workbench.reduceMotion': 'on',
  'workbench.colorTheme': 'Dark Modern',
};

/** This worker's own: the first in which it could make the browser's folder. Two workers may have the same pool id. */
export const codeServer =
  inject('codeServers').find(({ profile }) => mkdirSync(join(profile, 'browser'), { recursive: true })) ??
  expect.unreachable('There are more workers than code-servers.');

/** A tab that has shown VS Code before opens it in half the time, so a worker keeps one until it ends. */
let tab: Page | undefined;

/**
 * One VS Code window on a fresh workspace for the tests of this file or `describe` block. Opening one takes seconds,
 * so let tests share it. A failed test leaves a screenshot in test-output/.
 */
export function useEditor(options: WindowOptions): () => Editor {
  let editor: Editor | undefined;
  let failed = false;

  beforeAll(async () => {
    const { url, profile } = codeServer;
    const workspace = await makeWorkspace(profile, options);
    const trust = { 'security.workspace.trust.enabled': options.restricted ?? false };
    await writeUserSettings(profile, { ...STEADY_SETTINGS, ...trust, ...options.settings });
    tab ??= await launchBrowser();
    await tab.setViewportSize(options.viewport ?? { width: 1400, height: 900 });
    const query = new URLSearchParams({ folder: workspace });
    if (options.otherExtension) {
      const location = `vscode-remote://${new URL(url).host}${options.otherExtension}`;
      query.set('payload', JSON.stringify([['extensionDevelopmentPath', location]]));
    }
    editor = new Editor(tab, workspace);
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

  afterAll(() => tab && closeWindow(tab));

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

async function launchBrowser(): Promise<Page> {
  const browser = await chromium.launchPersistentContext(join(codeServer.profile, 'browser'), {
    executablePath: findChromium(),
    args: ['--disable-gpu', '--disable-quic', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
    artifactsDir: join(codeServer.profile, 'artifacts'),
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  browser.setDefaultTimeout(45_000);
  return browser.pages()[0] ?? browser.newPage();
}

/** The next window gets the browser's caches, but nothing that VS Code has stored. */
async function closeWindow(page: Page): Promise<void> {
  // Any page of another origin would end the process that holds the compiled code.
  await page.goto(`${codeServer.url}/healthz`);
  await page.evaluate(async () => {
    for (const storage of [localStorage, sessionStorage]) storage.clear();
    await navigator.clipboard.writeText('');
  });
  const session = await page.context().newCDPSession(page);
  await session.send('Storage.clearDataForOrigin', { origin: codeServer.url, storageTypes: 'indexeddb' });
  await session.detach();
}
