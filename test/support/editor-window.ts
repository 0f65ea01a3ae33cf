import { basename } from 'node:path';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { expect } from 'vitest';

/** A VS Code window, driven as a user would. Whatever returns text is meant for `expect.poll`. */
export class Editor {
  constructor(
    readonly page: Page,
    /** The path of the folder that is open. */
    readonly workspace: string,
  ) {}

  /** The inside of the results panel. */
  get panel(): FrameLocator {
    return this.page
      .frameLocator('iframe.webview.ready[src*="extensionId=hotpath-lens"]')
      .frameLocator('#active-frame');
  }

  /** The inside of a rendered Markdown page. */
  get preview(): FrameLocator {
    return this.page
      .frameLocator('iframe.webview.ready[src*="extensionId=vscode.markdown"]:visible')
      .frameLocator('#active-frame');
  }

  get statusItem(): Locator {
    return this.page.locator('.statusbar-item[id="hotpath-lens.hotpath-lens.verdict"]');
  }

  async ready(): Promise<void> {
    await this.page.locator('.explorer-folders-view .monaco-list-row').first().waitFor({ timeout: 90_000 });
  }

  async reloadWindow(): Promise<void> {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.ready();
  }

  /** Runs a command by its whole title in the palette, such as "Hotpath Lens: Show Results". */
  async command(title: string): Promise<void> {
    await this.quickOpen(`>${title}`, title);
  }

  /** Opens a file by its path in the workspace, with the cursor at a line and column counted from 1. */
  async open(path: string, line = 1, column = 1): Promise<void> {
    await this.quickOpen(`${this.workspace}/${path}:${line}:${column}`, basename(path));
    await this.focusReaches(path);
  }

  /** Goes to a file that has a tab, with the cursor where it was left. */
  async switchTo(path: string): Promise<void> {
    await this.page.locator('.tab', { hasText: basename(path) }).click();
    await this.focusReaches(path);
  }

  /** Wait for this after a command that moves the focus, or the next keys may go astray. */
  async focusReaches(path: string): Promise<void> {
    await this.page.locator(`.monaco-editor.focused[data-uri$="/${path}"] .view-line`).first().waitFor();
  }

  /** Chooses a row of the list that a command has opened. */
  async pick(label: string | RegExp): Promise<void> {
    await this.page.locator('.quick-input-list .monaco-list-row', { hasText: label }).first().click();
  }

  /** Clicks through the file dialog that has this title. */
  async chooseFile(title: string, ...names: string[]): Promise<void> {
    const dialog = this.page.locator('.quick-input-widget', { has: this.page.getByText(title, { exact: true }) });
    for (const name of names) await dialog.locator('.label-name').getByText(name, { exact: true }).click();
  }

  /** Types into the input box whose title or prompt holds `question`, and accepts. */
  async answer(question: string | RegExp, text: string): Promise<void> {
    const input = this.page.locator('.quick-input-widget', { hasText: question }).locator('.quick-input-box input');
    await input.fill(text);
    await input.press('Enter');
  }

  async setTheme(name: string): Promise<void> {
    await this.command('Preferences: Color Theme');
    await this.page.getByPlaceholder('Select Color Theme').fill(name);
    await this.pick(name);
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async type(text: string): Promise<void> {
    await this.page.keyboard.type(text);
  }

  /** The text editor that shows a file, if it is visible. */
  editorOf(path: string): Locator {
    return this.page.locator(`.editor-instance .monaco-editor[data-uri$="/${path}"]`);
  }

  /** The lines of a file that are on screen, with their inline marks. Empty when the file is not visible. */
  async visibleText(path: string): Promise<string> {
    const lines = await this.editorOf(path)
      .locator('.view-line')
      .evaluateAll((all) => all.map((line) => ({ top: line.getBoundingClientRect().top, text: line.textContent })));
    return plain(lines.sort((a, b) => a.top - b.top).map((line) => line.text));
  }

  /** The colour in which a piece of text is first drawn. */
  async colourOf(path: string, text: string): Promise<string> {
    const token = this.editorOf(path).locator('.view-line > span > span', { hasText: text }).first();
    return token.evaluate((element) => getComputedStyle(element).color);
  }

  async squiggles(path: string, severity: 'error' | 'warning'): Promise<number> {
    return this.editorOf(path).locator(`.squiggly-${severity}`).count();
  }

  async status(): Promise<string> {
    return plain(await this.statusItem.allTextContents()).trim();
  }

  /** The rows of the Problems view, which this opens if need be. */
  async problems(): Promise<string> {
    const view = this.page.locator('.markers-panel');
    if (!(await view.isVisible())) {
      await this.press('Control+Shift+M');
      await view.waitFor();
    }
    return plain(await view.locator('.monaco-list-row').allTextContents());
  }

  async notifications(): Promise<string> {
    return plain(await this.page.locator('.notification-toast .notification-list-item-message').allTextContents());
  }

  async clickInNotification(button: string): Promise<void> {
    await this.page.locator('.notification-toast').getByRole('button', { name: button, exact: true }).click();
  }

  /** Opens the quick fixes at the cursor and gives their titles. Enter then takes the first. */
  async quickFixes(): Promise<string[]> {
    const rows = this.page.locator('.action-widget .monaco-list-row.action');
    // VS Code drops the request without a word if a diagnostic arrives before the answer, so it may take another.
    await expect
      .poll(
        async () => {
          if (!(await rows.first().isVisible())) await this.press('Control+.');
          return appears(rows.first(), 3000);
        },
        { message: 'no quick fix is offered' },
      )
      .toBe(true);
    return rows.locator('.title').allTextContents();
  }

  /** Applies the preferred quick fix, which shows the file at `path`. A dropped request is repeated, as in `quickFixes`. */
  async autoFix(path: string): Promise<void> {
    const edited = this.editorOf(path);
    const ask = async () => {
      if (!(await edited.isVisible())) await this.command('Auto Fix...');
      return appears(edited, 5000);
    };
    await expect.poll(ask, { message: 'no quick fix is applied' }).toBe(true);
  }

  async applyQuickFix(title: RegExp): Promise<void> {
    const index = (await this.quickFixes()).findIndex((candidate) => title.test(candidate));
    expect(index, `the place of ${title} among the quick fixes`).not.toBe(-1);
    await this.press(...Array<string>(index).fill('ArrowDown'), 'Enter');
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: `test-output/${name}.png` });
  }

  private async quickOpen(query: string, label: string): Promise<void> {
    const input = this.page.locator('.quick-input-widget .quick-input-box input');
    const row = this.page.locator('.quick-input-list .label-name').getByText(label, { exact: true }).first();
    // The list is made once per opening, and an extension's commands may not be in it yet.
    await expect
      .poll(
        async () => {
          await this.press('F1');
          await input.fill(query, { timeout: 3000 });
          if (await appears(row, 2000)) return true;
          await this.press('Escape');
          return false;
        },
        { message: `"${label}" is not in the palette` },
      )
      .toBe(true);
    await row.click();
  }
}

function appears(element: Locator, timeout: number): Promise<boolean> {
  return element.waitFor({ timeout }).then(
    () => true,
    () => false,
  );
}

/** The editor draws spaces as non-breaking ones, and pads inline marks with hair spaces. */
function plain(lines: readonly (string | null)[]): string {
  return lines.join('\n').replace(/[\u00a0\u200a]/g, ' ');
}
