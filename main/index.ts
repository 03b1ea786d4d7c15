import { app } from 'electron';
import { chooseGraphics } from './graphics.ts';
import { lockDown } from './pages/lockdown.ts';
import { registerScheme, servePages } from './pages/server.ts';
import { startDesktop } from './shell/desktop.ts';
import { serveCommandLine } from './windowless.ts';

const windowless = app.commandLine.hasSwitch('windowless');

chooseGraphics({ windowless });
lockDown();
registerScheme();
const ready = app.whenReady().then(servePages);

// Hidden pages come and go; the app ends with its window or with the command that started it.
app.on('window-all-closed', () => undefined);

if (windowless) serveCommandLine(ready);
else startDesktop(ready);
