import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { _electron, type ElectronApplication, expect, type Page } from '@playwright/test';
import type { Params, Result } from '../../app/protocol/method.ts';
import type { Bridge, Reply, WindowMethods } from '../../app/protocol/shell.ts';

declare global {
  var skein: Bridge<File>;
}

export const ROOT = path.join(import.meta.dirname, '../..');

/** The page in the app's window. */
export class AppPage {
  readonly page: Page;
  /** Exceptions that the page did not catch. */
  readonly pageErrors: Error[] = [];

  constructor(page: Page) {
    this.page = page;
    page.on('pageerror', (error) => this.pageErrors.push(error));
  }

  /** Makes a call as the page does, and returns the reply, be it a value or a failure. */
  ask(method: string, params: unknown = {}): Promise<Reply> {
    return this.page.evaluate(([method, params]) => skein.call(method as never, params), [method, params]);
  }

  async call<Name extends keyof WindowMethods>(method: Name, params?: Params<WindowMethods[Name]>) {
    const reply = await this.ask(method, params);
    if ('failure' in reply) throw new Error(reply.failure.message);
    return reply.value as Result<WindowMethods[Name]>;
  }
}

/** The real app, driven as a user drives it. Only the system's own dialogs are answered in advance. */
export class RunningApp extends AppPage {
  readonly electron: ElectronApplication;

  /** `folder` gets the app's settings; `args` may name a project, or be `--sample`. */
  static async launch(folder: string, args: string[] = []) {
    mkdirSync(folder, { recursive: true });
    const electron = await _electron.launch({
      args: [ROOT, `--user-data-dir=${path.join(folder, 'settings')}`, ...args],
      colorScheme: null,
      // Every job is a new process, which would compile the same code again.
      env: { ...process.env, NODE_COMPILE_CACHE: path.join(ROOT, 'node_modules/.cache/compiled') },
    });
    const app = new RunningApp(electron, await electron.firstWindow());
    await app.page.waitForURL('skein://app/**');
    await app.willAgree(true);
    // Without a GPU, a spinner takes the processor from the job that it waits for.
    await app.page.emulateMedia({ reducedMotion: 'reduce' });
    return app;
  }

  private constructor(electron: ElectronApplication, page: Page) {
    super(page);
    this.electron = electron;
  }

  /** From now on, the user picks these in every dialog that opens files or folders. None dismisses it. */
  async willPick(...filePaths: string[]) {
    await this.electron.evaluate(({ dialog }, filePaths) => {
      dialog.showOpenDialog = async () => ({ canceled: filePaths.length === 0, filePaths });
    }, filePaths);
  }

  /** The empty path dismisses the dialog. */
  async willSaveAs(filePath: string) {
    await this.electron.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: filePath === '', filePath });
    }, filePath);
  }

  /** The answer to questions such as whether to stop a running job. Yes, unless changed. */
  async willAgree(agree: boolean) {
    await this.electron.evaluate(({ dialog }, agree) => {
      dialog.showMessageBox = async () => ({ response: agree ? 0 : 1, checkboxChecked: false });
    }, agree);
  }

  /** Playwright's keys never reach the native menu. Ids are MenuCommands, `open-project` and `close-project`. */
  async chooseMenuItem(id: string) {
    const isEnabled = () =>
      this.electron.evaluate(({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.enabled, id);
    await expect.poll(isEnabled, { message: `The menu offers ${id}.` }).toBe(true);
    await this.electron.evaluate(
      ({ Menu }, id) => Menu.getApplicationMenu()!.getMenuItemById(id)!.click(),
      id,
    );
  }

  /** Drops real files on the middle of the window. */
  async drop(...files: string[]) {
    const protocol = await this.page.context().newCDPSession(this.page);
    const middle = await this.page.evaluate(() => ({ x: innerWidth / 2, y: innerHeight / 2 }));
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await protocol.send('Input.dispatchDragEvent', {
        type,
        ...middle,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    }
  }

  close() {
    return this.electron.close();
  }
}
