import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { BrowserWindow } from 'electron';
import { escapeText } from 'entities';
import { SANDBOXED } from '../pages/lockdown.ts';
import { withDocument } from '../pages/server.ts';

async function show(title: string, html: string): Promise<void> {
  const webPreferences = { ...SANDBOXED, javascript: false };
  const window = new BrowserWindow({ title, width: 960, height: 720, webPreferences });
  window.removeMenu();
  // Closing the window while it loads is no failure.
  await withDocument(html, (url) => window.loadURL(url)).catch((error: unknown) => {
    if (!window.isDestroyed()) throw error;
  });
}

export async function showLicences(): Promise<void> {
  const text = await readFile(new URL(import.meta.resolve('#dist/licences.txt')), 'utf8');
  const style =
    ':root { color-scheme: light dark } pre { margin: 24px; white-space: pre-wrap; overflow-wrap: anywhere }';
  await show(
    'Licences',
    `<!doctype html><title>Licences</title><style>${style}</style><pre>${escapeText(text)}</pre>`,
  );
}

export async function showChromiumLicences(): Promise<void> {
  // Beside the program or, on macOS, among the app's resources; in a checkout there, beside the app.
  const places = ['..', '.', '../../..'].map((folder) =>
    path.join(process.resourcesPath, folder, 'LICENSES.chromium.html'),
  );
  await show(
    'Licences of Chromium',
    await readFile(places.find((file) => existsSync(file)) ?? places[0], 'utf8'),
  );
}
