import { createRequire } from 'node:module';
import { app, BrowserWindow, dialog, Menu, nativeTheme, screen } from 'electron';
import { SkeinError, toFailure } from '../../app/protocol/errors.ts';
import type { WindowEvent } from '../../app/protocol/shell.ts';
import { CHANNELS } from '../channels.ts';
import { PRELOAD, SANDBOXED } from '../pages/lockdown.ts';
import { WINDOW_URL } from '../pages/server.ts';
import { explainEnding } from '../processes/endings.ts';
import type { Settings } from './settings.ts';

/** A page that dies sooner than this after a reload would only die again. */
const SHORTEST_PAGE_LIFE_MS = 3_000;

/** The app's one window, and the only page whose calls are answered. */
export class MainWindow {
  readonly native: BrowserWindow;
  readonly #settings: Settings;
  /** Events wait here while the page is not listening yet. */
  #backlog: WindowEvent[] | undefined = [];
  #reloadedAt = -Infinity;

  constructor(settings: Settings) {
    this.#settings = settings;
    const { width, height, maximized } = settings.values.window;
    const room = screen.getPrimaryDisplay().workAreaSize;
    this.native = new BrowserWindow({
      title: 'Skein',
      icon: createRequire(import.meta.url).resolve('#assets/icon.png'),
      width: Math.min(width, room.width),
      height: Math.min(height, room.height),
      minWidth: 900,
      minHeight: 560,
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181d' : '#ffffff',
      webPreferences: { ...SANDBOXED, preload: PRELOAD },
    });
    if (maximized) this.native.maximize();
    this.native.on('page-title-updated', (event) => event.preventDefault());
    this.#watchPage();
    void this.native.loadURL(WINDOW_URL);
  }

  rememberSize(): void {
    const { width, height } = this.native.getNormalBounds();
    this.#settings.update({ window: { width, height, maximized: this.native.isMaximized() } });
  }

  emit(event: WindowEvent): void {
    if (this.#backlog) this.#backlog.push(event);
    else if (!this.native.isDestroyed()) this.native.webContents.send(CHANNELS.event, event);
  }

  /** Tells of a failure that no call of the page is waiting for. */
  report(error: unknown): void {
    this.emit({ type: 'failure', failure: toFailure(error) });
  }

  /** Answers the app's own page, and no frame in it. */
  answer(channel: string, handler: (...args: unknown[]) => unknown): void {
    const { webContents } = this.native;
    webContents.ipc.handle(channel, ({ senderFrame }, ...args: unknown[]) => {
      if (senderFrame === webContents.mainFrame && senderFrame.url.split('#')[0] === WINDOW_URL)
        return handler(...args);
      throw new SkeinError('usage', 'Only the window of Skein may make this call.');
    });
  }

  #watchPage(): void {
    const { webContents } = this.native;
    webContents.ipc.on(CHANNELS.listening, () => {
      const backlog = this.#backlog ?? [];
      this.#backlog = undefined;
      for (const event of backlog) this.emit(event);
    });
    webContents.on('render-process-gone', (_, details) => {
      if (performance.now() - this.#reloadedAt < SHORTEST_PAGE_LIFE_MS) {
        dialog.showErrorBox('Skein', `The window ${explainEnding(details)}; all finished work is kept.`);
        app.quit();
        return;
      }
      this.#reloadedAt = performance.now();
      this.#backlog = [];
      this.report(new SkeinError('crashed', `The window ${explainEnding(details)} and was loaded again.`));
      // Reloading from within this event crashes Electron.
      setTimeout(() => webContents.reload());
    });
    webContents.on('context-menu', (_, { isEditable, selectionText }) => {
      const roles = isEditable ? (['cut', 'copy', 'paste', 'selectAll'] as const) : (['copy'] as const);
      if (isEditable || selectionText) Menu.buildFromTemplate(roles.map((role) => ({ role }))).popup();
    });
  }
}
