import type { Browser } from '../ipc/browser.ts';
import type { MethodMap, Parsed, Result } from '../protocol/method.ts';
import type { Task } from '../protocol/progress.ts';
import type { Project } from '../store/project.ts';

export interface JobContext {
  project: Project;
  task: Task;
  browser: Browser;
}

/** Quick calls, answered in turn by the process that owns the project. */
export type Handlers<Methods extends MethodMap> = {
  [Name in keyof Methods]: (
    project: Project,
    params: Parsed<Methods[Name]>,
  ) => Result<Methods[Name]> | Promise<Result<Methods[Name]>>;
};

export type Job<Methods extends MethodMap, Name extends keyof Methods> = (
  context: JobContext,
  params: Parsed<Methods[Name]>,
) => Promise<Result<Methods[Name]>>;
