import { existsSync } from 'node:fs';
import path from 'node:path';
import { app, type BrowserWindow, dialog, type FileFilter } from 'electron';
import { safeFileName } from '../../app/paths/file-name.ts';

export const PROJECT_FILES: FileFilter = { name: 'Skein project', extensions: ['skein'] };

export async function pickProject(window: BrowserWindow): Promise<string | undefined> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: 'Open a project',
    filters: [PROJECT_FILES, { name: 'All files', extensions: ['*'] }],
    properties: ['openFile', 'dontAddToRecent'],
  });
  return filePaths.at(0);
}

export async function pickInputs(window: BrowserWindow, what: 'files' | 'folders'): Promise<string[]> {
  const { filePaths } = await dialog.showOpenDialog(window, {
    title: `Choose ${what}`,
    properties: [what === 'files' ? 'openFile' : 'openDirectory', 'multiSelections', 'dontAddToRecent'],
  });
  return filePaths;
}

/** `name` may come from corpus text, so it is kept from naming a folder or a device. */
export async function pickOutput(
  window: BrowserWindow,
  name: string,
  filters: FileFilter[],
): Promise<string | undefined> {
  const extensions = filters.flatMap((filter) => filter.extensions.map((extension) => `.${extension}`));
  const withExtension = (file: string): string =>
    extensions.some((extension) => file.toLowerCase().endsWith(extension))
      ? file
      : file + (extensions.at(0) ?? '');
  const { canceled, filePath } = await dialog.showSaveDialog(window, {
    defaultPath: path.join(
      app.getPath('documents'),
      withExtension(safeFileName(name.replace(/[\\/:*?"<>|\p{Cc}]/gu, ' '))),
    ),
    filters,
    properties: ['createDirectory', 'showOverwriteConfirmation', 'dontAddToRecent'],
  });
  if (canceled) return undefined;
  // Linux's dialogs add no extension, and so have not asked about the file that has one.
  const file = withExtension(filePath);
  if (file === filePath || !existsSync(file)) return file;
  return (await confirm(window, `${path.basename(file)} already exists.`, 'Replace')) ? file : undefined;
}

export async function confirm(window: BrowserWindow, message: string, action: string): Promise<boolean> {
  const buttons = [action, 'Cancel'];
  const { response } = await dialog.showMessageBox(window, {
    type: 'question',
    message,
    buttons,
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}
