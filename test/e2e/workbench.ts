import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { expect, type Locator, type Page } from '@playwright/test';
import type { AxeResults } from 'axe-core';
import type { RunningApp } from './app.ts';

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** The window's parts by the names that a screen reader gives them. */
export class Workbench {
  readonly app: RunningApp;
  readonly page: Page;

  constructor(app: RunningApp) {
    this.app = app;
    this.page = app.page;
  }

  get rows() {
    return this.page.getByRole('listbox').getByRole('option');
  }

  get reader() {
    return this.page.getByRole('article', { name: 'Reader' });
  }

  get reviewPane() {
    return this.page.getByRole('region', { name: 'Document under review' });
  }

  get dialog() {
    return this.page.getByRole('dialog');
  }

  get clusters() {
    return this.page.getByRole('navigation', { name: 'Clusters' }).getByRole('list').getByRole('button');
  }

  get notices() {
    return this.page.getByRole('status', { name: 'Notices' });
  }

  get selection() {
    return this.page.getByRole('region', { name: 'Selection' });
  }

  get preview() {
    return this.page.frameLocator('[title="Preview of the report"]').locator('body');
  }

  get title() {
    return this.page.getByRole('heading', { level: 1 });
  }

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  tab(name: string) {
    return this.page.getByRole('tab', { name });
  }

  bars(name: string) {
    return this.page.getByRole('list', { name, exact: true }).getByRole('button');
  }

  show(screen: string) {
    return this.page
      .getByRole('navigation', { name: 'Screens' })
      .getByRole('button', { name: screen })
      .click();
  }

  async search(query: string) {
    await this.page.getByRole('searchbox', { name: 'Search', exact: true }).fill(query);
    await this.page.keyboard.press('Enter');
  }

  /** Chooses from the menu of a filter's chip. */
  async changeFilter(chip: string, change: string) {
    await this.button(`Change filter ${chip}`).click();
    await this.page.getByRole('menuitem', { name: change }).click();
  }

  /** Drops files on the start screen, and waits for the first clustering. */
  async startProject(folder: string, ...inputs: string[]) {
    await expect(this.button('Choose files')).toBeVisible();
    await this.app.willSaveAs(path.join(folder, 'Case.skein'));
    await this.app.drop(...inputs);
    await expect(this.button('Open the map')).toBeVisible({ timeout: 120_000 });
  }

  async clusterInto(count: number) {
    await this.app.chooseMenuItem('cluster');
    await this.dialog.getByLabel('Number of clusters').fill(String(count));
    await this.button('Run').click();
    await expect(this.notices).toContainText(`${count} clusters`, { timeout: 120_000 });
  }

  /** Presses each key in Review once its document is on screen. */
  async review(...keys: string[]) {
    for (const key of keys) {
      await expect(this.reviewPane).toHaveAttribute('aria-busy', 'false');
      await this.page.keyboard.press(key);
    }
  }

  async labelSelection(label: string, { replaces = false } = {}) {
    await this.selection.getByRole('button', { name: 'Label' }).click();
    await this.page.getByLabel('Label name').fill(label);
    await this.page.keyboard.press('Enter');
    if (replaces) await this.button(/^Replace \d+ labels?$/).click();
    await expect(this.notices).toContainText(label);
  }

  /** Presses what asks for a file's name, and reads the file that is written. */
  async save(folder: string, name: string, control: Locator) {
    await this.app.willSaveAs(path.join(folder, name));
    await control.click();
    await expect(this.notices).toContainText(`Saved ${name}`);
    return readFileSync(path.join(folder, name), 'utf8');
  }

  /** The names of controls that lie under the next, or are cut off where no scrolling brings them into view. */
  clippedControls() {
    return this.page.evaluate(() => {
      const isClipped = (control: Element) => {
        const box = control.getBoundingClientRect();
        let scrolls = false;
        for (let parent = control.parentElement; parent; parent = parent.parentElement) {
          const { overflowX, overflowY } = getComputedStyle(parent);
          const frame = parent.getBoundingClientRect();
          if (overflowX !== 'visible' && (box.left < frame.left - 1 || box.right > frame.right + 1))
            return true;
          scrolls ||= overflowY === 'auto';
          if (!scrolls && overflowY !== 'visible' && box.bottom > frame.bottom + 1) return true;
          if (parent.matches('dialog, [popover]')) break;
        }
        return box.right > innerWidth + 1 || (!scrolls && box.bottom > innerHeight + 1);
      };
      const isUnder = (control: Element, next?: Element) => {
        if (
          !next ||
          control.closest('header') === null ||
          control.closest('header') !== next.closest('header')
        )
          return false;
        const [one, other] = [control.getBoundingClientRect(), next.getBoundingClientRect()];
        return one.right > other.left + 1 && other.right > one.left + 1 && one.bottom > other.top + 1;
      };
      return [...document.querySelectorAll('button, input, select, textarea')]
        .filter((control) => control.checkVisibility())
        .filter((control, at, all) => isClipped(control) || isUnder(control, all[at + 1]))
        .map((control) => control.ariaLabel ?? control.textContent.trim());
    });
  }

  async resize(width: number, height: number) {
    await this.app.electron.evaluate(
      ({ BrowserWindow }, [width, height]) => BrowserWindow.getAllWindows()[0].setContentSize(width, height),
      [width, height],
    );
    await expect.poll(() => this.page.evaluate(() => innerWidth)).toBe(width);
  }

  /** Axe finds nothing serious in what is shown now, in either theme. */
  async expectAccessible() {
    await this.page.evaluate(`if (!globalThis.axe) { ${AXE} }`);
    for (const theme of ['dark', 'light'] as const) {
      await this.app.call('shell.setPreferences', { theme });
      await expect(this.page.locator('html')).toHaveAttribute('data-theme', theme);
      // The themes differ in their colours alone.
      const runOnly = theme === 'dark' ? ['color-contrast', 'link-in-text-block'] : undefined;
      const options = { iframes: false, preload: false, resultTypes: ['violations'], runOnly };
      const { violations } = await this.page.evaluate<AxeResults>(`axe.run(${JSON.stringify(options)})`);
      const serious = violations
        .filter(({ impact }) => impact === 'serious' || impact === 'critical')
        .flatMap(({ id, nodes }) =>
          nodes.slice(0, 3).map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
        );
      expect.soft(serious, `${theme} theme`).toEqual([]);
    }
  }
}
