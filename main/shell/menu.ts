import { app, Menu, type MenuItemConstructorOptions as Item } from 'electron';
import { type MenuCommand, type Screen, SCREENS } from '../../app/protocol/shell.ts';
import { SHELL_HANDLERS } from './handlers.ts';
import { showChromiumLicences, showLicences } from './licences.ts';
import type { Workspace } from './workspace.ts';

const IS_MAC = process.platform === 'darwin';
const SEPARATOR: Item = { type: 'separator' };

function command({ window }: Workspace, command: MenuCommand, label: string, accelerator?: string): Item {
  return { id: command, label, accelerator, click: () => window.emit({ type: 'command', command }) };
}

function projectCommand(workspace: Workspace, name: MenuCommand, label: string, accelerator?: string): Item {
  return { ...command(workspace, name, label, accelerator), enabled: workspace.state.project !== null };
}

function action({ window }: Workspace, work: () => unknown): Item {
  return { click: () => void Promise.resolve(work()).catch((error: unknown) => window.report(error)) };
}

function recentItems(workspace: Workspace): Item[] {
  const { recent } = workspace.state;
  return [
    // A single & would mark the access key.
    ...recent.map(({ path }) => ({
      label: path.replaceAll('&', '&&'),
      ...action(workspace, () => workspace.open(path)),
    })),
    SEPARATOR,
    {
      id: 'forget-recent',
      label: 'Clear List',
      enabled: recent.length > 0,
      click: () => workspace.forgetRecent(),
    },
  ];
}

function fileMenu(workspace: Workspace): Item[] {
  const open = action(workspace, () => SHELL_HANDLERS['shell.openProject'](workspace, {}));
  const close = action(workspace, () => SHELL_HANDLERS['shell.closeProject'](workspace, {}));
  const quit = { label: 'Quit', accelerator: 'Ctrl+Q', click: () => workspace.window.native.close() };
  return [
    command(workspace, 'new-project', 'New Project…', 'CmdOrCtrl+N'),
    { id: 'open-project', label: 'Open Project…', accelerator: 'CmdOrCtrl+O', ...open },
    { label: 'Open Recent', submenu: recentItems(workspace) },
    command(workspace, 'open-sample', 'Open the Sample'),
    SEPARATOR,
    command(workspace, 'import-files', 'Import Files…', 'CmdOrCtrl+I'),
    command(workspace, 'import-folder', 'Import Folder…', 'CmdOrCtrl+Shift+I'),
    projectCommand(workspace, 'cluster', 'Find Clusters…', 'CmdOrCtrl+R'),
    projectCommand(workspace, 'show-export', 'Export…', 'CmdOrCtrl+E'),
    SEPARATOR,
    {
      id: 'close-project',
      label: 'Close Project',
      accelerator: 'CmdOrCtrl+W',
      enabled: workspace.state.project !== null,
      ...close,
    },
    ...(IS_MAC ? [] : [quit]),
  ];
}

function editMenu(workspace: Workspace): Item[] {
  return [
    command(workspace, 'undo', 'Undo', 'CmdOrCtrl+Z'),
    command(workspace, 'redo', 'Redo', 'CmdOrCtrl+Shift+Z'),
    SEPARATOR,
    ...(['cut', 'copy', 'paste', 'selectAll'] as const).map((role) => ({ role })),
    SEPARATOR,
    projectCommand(workspace, 'find', 'Find', 'CmdOrCtrl+F'),
    command(workspace, 'show-settings', 'Settings', 'CmdOrCtrl+,'),
  ];
}

function viewMenu(workspace: Workspace): Item[] {
  const show = (screen: Screen, index: number): Item =>
    projectCommand(
      workspace,
      `show-${screen}`,
      screen[0].toUpperCase() + screen.slice(1),
      `CmdOrCtrl+${(index + 1) % 10}`,
    );
  return [
    ...SCREENS.filter((screen) => !['settings', 'chronology', 'landscape'].includes(screen)).map(show),
    projectCommand(workspace, 'show-landscape', 'Landscape'),
    projectCommand(workspace, 'show-chronology', 'Chronology'),
    SEPARATOR,
    projectCommand(workspace, 'back', 'Back', IS_MAC ? 'Cmd+[' : 'Alt+Left'),
    projectCommand(workspace, 'forward', 'Forward', IS_MAC ? 'Cmd+]' : 'Alt+Right'),
    SEPARATOR,
    ...(['resetZoom', 'zoomIn', 'zoomOut', 'togglefullscreen'] as const).map((role) => ({ role })),
    ...(app.isPackaged ? [] : [{ role: 'toggleDevTools', accelerator: 'F12' } as const]),
  ];
}

/** Called again whenever the open project or the recent ones change. */
export function installMenu(workspace: Workspace): void {
  const help: Item[] = [
    command(workspace, 'shortcuts', 'Keyboard Shortcuts', 'CmdOrCtrl+/'),
    { id: 'licences', label: 'Licences', ...action(workspace, showLicences) },
    { id: 'chromium-licences', label: 'Licences of Chromium', ...action(workspace, showChromiumLicences) },
    { role: 'about' },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(IS_MAC ? [{ role: 'appMenu' } as const] : []),
      { label: '&File', submenu: fileMenu(workspace) },
      { label: '&Edit', submenu: editMenu(workspace) },
      { label: '&View', submenu: viewMenu(workspace) },
      ...(IS_MAC ? [{ role: 'windowMenu' } as const] : []),
      { label: '&Help', role: 'help', submenu: help },
    ]),
  );
}
