import path from 'node:path';
import { app, powerMonitor } from 'electron';
import { z } from 'zod';
import { answerCalls } from './calls.ts';
import { installMenu } from './menu.ts';
import { Workspace } from './workspace.ts';

/** What a start of the app asks for. A second start hands it to the first. */
const launch = z.object({ project: z.string().optional(), sample: z.boolean().optional() });
type Launch = z.infer<typeof launch>;

function readArguments(): Launch {
  // In a checkout, Electron's first argument is the app's own folder.
  const named = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  const project = named.at(app.isPackaged ? 0 : 1);
  return project === undefined
    ? { sample: app.commandLine.hasSwitch('sample') }
    : { project: path.resolve(project) };
}

function follow(workspace: Workspace, { project, sample }: Launch): void {
  const { window } = workspace;
  if (project !== undefined) workspace.open(project).catch((error: unknown) => window.report(error));
  if (sample) window.emit({ type: 'command', command: 'open-sample' });
  if (window.native.isMinimized()) window.native.restore();
  window.native.focus();
}

/** The app ends with its window, once every job has stopped and the project's file is closed. */
function endWithWindow(workspace: Workspace): void {
  const window = workspace.window.native;
  const end = async (): Promise<void> => {
    workspace.window.rememberSize();
    await workspace.close();
    app.exit();
  };
  const askFirst = (event: Electron.Event): void => {
    event.preventDefault();
    void workspace.mayStopJobs().then(async (agreed) => {
      if (agreed) await end();
    });
  };
  window.on('close', askFirst);
  app.on('before-quit', askFirst);
  // When the system ends the app, nobody is there to answer a question.
  const endUnasked = (): void => void end();
  powerMonitor.on('shutdown', endUnasked);
  window.on('session-end', endUnasked);
  for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, endUnasked);
}

export function startDesktop(ready: Promise<void>): void {
  const first = readArguments();
  if (!app.requestSingleInstanceLock(first)) {
    app.exit();
    return;
  }
  const started = ready.then(() => {
    app.setAboutPanelOptions({ applicationName: app.name, applicationVersion: app.getVersion() });
    const workspace = new Workspace(installMenu);
    answerCalls(workspace);
    endWithWindow(workspace);
    return workspace;
  });
  const onceStarted = (request: Launch): void => void started.then((workspace) => follow(workspace, request));
  onceStarted(first);
  app.on('second-instance', (...[, , , request]) => onceStarted(launch.parse(request)));
  app.on('open-file', (event, project) => {
    event.preventDefault();
    onceStarted({ project });
  });
}
