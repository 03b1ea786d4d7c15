import path from 'node:path';
import { app, nativeTheme } from 'electron';
import { absolutePath } from '../../app/paths/spelling.ts';
import { SkeinError } from '../../app/protocol/errors.ts';
import { BACKGROUND_JOBS } from '../../app/protocol/jobs.ts';
import type { Preferences, ShellState } from '../../app/protocol/shell.ts';
import { JobList } from '../processes/job-list.ts';
import { ProjectProcess } from '../processes/project.ts';
import { confirm } from './dialogs.ts';
import { PickedFiles } from './picked-files.ts';
import { Settings } from './settings.ts';
import { MainWindow } from './window.ts';

/** The window, the project that it shows and the jobs that run on it. */
export class Workspace {
  readonly picked = new PickedFiles();
  readonly jobs = new JobList((jobs) => this.window.emit({ type: 'jobs', jobs }));
  readonly window: MainWindow;
  readonly #settings = new Settings(app.getPath('userData'));
  readonly #onChange: (workspace: Workspace) => void;
  #project: ProjectProcess | undefined;
  /** Projects are opened and closed one after another. */
  #switching: Promise<unknown> = Promise.resolve();
  #question: Promise<boolean> | undefined;

  constructor(onChange: (workspace: Workspace) => void) {
    nativeTheme.themeSource = this.#settings.values.preferences.theme;
    this.window = new MainWindow(this.#settings);
    this.#onChange = onChange;
    onChange(this);
  }

  get state(): ShellState {
    const { recent, preferences } = this.#settings.values;
    return { version: app.getVersion(), project: this.#project?.path ?? null, recent, preferences };
  }

  get project(): ProjectProcess {
    if (!this.#project) throw new SkeinError('project', 'No project is open.');
    return this.#project;
  }

  /** The window comes up before its first project, and what it asks meanwhile is meant for that project. */
  async waitForOpening(): Promise<void> {
    if (!this.#project) await this.#switching.catch(() => undefined);
  }

  /** The project that was open stays so if this one cannot be opened, or if the user keeps its jobs running. */
  async open(named: string, { create = false } = {}): Promise<boolean> {
    const file = absolutePath(named);
    return this.#inTurn(async () => {
      if (file === this.#project?.path) return true;
      if (!(await this.mayStopJobs())) return false;
      const opened = await ProjectProcess.open(file, create, {
        changed: (areas) => this.window.emit({ type: 'changed', areas }),
        failed: (reason) => this.window.report(reason),
        lost: () => void this.close(),
      });
      this.#settings.remember(file);
      await this.#replaceProject(opened);
      return true;
    });
  }

  async close(): Promise<void> {
    await this.#inTurn(() => this.#replaceProject(undefined));
  }

  /** Whatever else wants to stop them while the question is open gets the same answer. */
  async mayStopJobs(): Promise<boolean> {
    const isAtWork = this.jobs.statuses.some(
      ({ name, state }) => (state === 'waiting' || state === 'running') && !BACKGROUND_JOBS.includes(name),
    );
    if (!isAtWork) return true;
    const message = 'A job is still running. What it has not finished will be lost.';
    this.#question ??= confirm(this.window.native, message, 'Stop the job').finally(
      () => (this.#question = undefined),
    );
    return this.#question;
  }

  setPreferences(preferences: Preferences): void {
    this.#settings.update({ preferences });
    nativeTheme.themeSource = preferences.theme;
    this.#announce();
  }

  forgetRecent(): void {
    this.#settings.update({ recent: [] });
    this.#announce();
  }

  async #replaceProject(next: ProjectProcess | undefined): Promise<void> {
    await this.jobs.clear();
    const previous = this.#project;
    this.#project = next;
    this.#announce();
    await previous?.close();
  }

  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const turn = this.#switching.then(work, work);
    this.#switching = turn;
    return turn;
  }

  #announce(): void {
    const { state, window } = this;
    if (window.native.isDestroyed()) return;
    window.native.setTitle(state.project === null ? 'Skein' : `${path.parse(state.project).name} – Skein`);
    window.emit({ type: 'shell', state });
    this.#onChange(this);
  }
}
