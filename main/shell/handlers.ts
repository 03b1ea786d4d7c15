import { existsSync } from 'node:fs';
import path from 'node:path';
import { app, shell } from 'electron';
import type { DocumentView } from '../../app/protocol/documents.ts';
import { SkeinError } from '../../app/protocol/errors.ts';
import { pathsOf } from '../../app/requests/importing.ts';
import { jobs } from '../../app/protocol/jobs.ts';
import type { Parsed, Result } from '../../app/protocol/method.ts';
import type { Overview } from '../../app/protocol/overview.ts';
import { describeParameters, validate } from '../../app/protocol/parameters.ts';
import type { shellMethods } from '../../app/protocol/shell.ts';
import { confirm, pickInputs, pickOutput, pickProject, PROJECT_FILES } from './dialogs.ts';
import type { Workspace } from './workspace.ts';

type Methods = typeof shellMethods;
type Handlers = {
  [Name in keyof Methods]: (
    workspace: Workspace,
    params: Parsed<Methods[Name]>,
  ) => Result<Methods[Name]> | Promise<Result<Methods[Name]>>;
};

function reveal(file: string): void {
  if (!existsSync(file)) throw new SkeinError('input', `${file} is no longer there.`);
  shell.showItemInFolder(file);
}

export const SHELL_HANDLERS: Handlers = {
  'shell.state': ({ state }) => state,

  'shell.setPreferences'(workspace, preferences) {
    const { gpuLibraries } = preferences;
    if (gpuLibraries !== null && gpuLibraries !== workspace.state.preferences.gpuLibraries) {
      workspace.picked.requireInput(gpuLibraries);
    }
    workspace.setPreferences(preferences);
  },

  async 'shell.openProject'(workspace, { path: named }) {
    const isRecent = workspace.state.recent.some((recent) => recent.path === named);
    if (named !== undefined && !isRecent) workspace.picked.requireInput(named);
    const file = named ?? (await pickProject(workspace.window.native));
    return file !== undefined && workspace.open(file);
  },

  async 'shell.createProject'(workspace, { name }) {
    const file = await pickOutput(workspace.window.native, name, [PROJECT_FILES]);
    if (file === undefined) return false;
    if (existsSync(file)) {
      throw new SkeinError(
        'project',
        `${file} already exists, and Skein replaces no project; choose another name.`,
      );
    }
    return workspace.open(file, { create: true });
  },

  async 'shell.openSample'(workspace) {
    const opened = await workspace.open(path.join(app.getPath('userData'), 'Sample mail.skein'), {
      create: true,
    });
    if (!opened) throw new SkeinError('cancelled', 'The sample was not opened.');
  },

  async 'shell.closeProject'(workspace) {
    if (await workspace.mayStopJobs()) await workspace.close();
  },

  'shell.pick': async ({ picked, window }, { what }) =>
    picked.addInputs(await pickInputs(window.native, what)),

  // A project may come from someone else, so the paths in it are not taken on trust.
  async 'shell.pickUnfinished'({ picked, project, window }) {
    const { unfinishedImports } = (await project.call('project.overview', {})) as Overview;
    const paths = unfinishedImports.flatMap(pathsOf).filter((file) => !picked.hasInput(file));
    const question = `To finish the import, Skein will read:\n\n${paths.join('\n')}`;
    if (paths.length > 0 && !(await confirm(window.native, question, 'Read'))) return false;
    picked.addInputs(paths);
    return true;
  },

  async 'shell.pickOutput'({ picked, window }, { name, extensions }) {
    const filters = extensions.map((extension) => ({
      name: extension.toUpperCase(),
      extensions: [extension],
    }));
    const file = await pickOutput(window.native, name, filters);
    return file === undefined ? null : picked.addOutput(file);
  },

  'shell.reveal'({ picked }, { path: file }) {
    picked.requireOutput(file);
    reveal(file);
  },

  async 'shell.revealSource'({ project }, { document }) {
    const { origins } = (await project.call('documents.get', { id: document })) as DocumentView;
    const [outermost] = origins[0].source.split('!/');
    // Even looking for a file on a Windows share contacts its server, and a project may come from anyone.
    if (/^[\\/]{2}/.test(outermost)) throw new SkeinError('input', `${outermost} is on a network share.`);
    reveal(outermost);
  },

  async 'jobs.run'(workspace, { name, params }) {
    const schema = jobs[name].params;
    const choices = describeParameters(schema).flatMap((setting) => (setting.choices ? setting.name : []));
    workspace.picked.requireFilesOf(validate(schema, params), choices);
    const { project, preferences } = workspace.state;
    try {
      return await workspace.jobs.run(name, {
        project: project ?? undefined,
        params,
        gpuLibraries: preferences.gpuLibraries,
      });
    } finally {
      if (workspace.state.project !== null) await workspace.project.reportChanges();
    }
  },

  'jobs.list': ({ jobs }) => jobs.statuses,
  'jobs.cancel': ({ jobs }, { id }) => jobs.cancel(id),
};
