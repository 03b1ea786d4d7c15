import { existsSync } from 'node:fs';
import { ProjectService } from '../project/service.ts';
import type { JobName, Jobs } from '../protocol/jobs.ts';
import type { Params, Result } from '../protocol/method.ts';
import { createBrowser } from './browser.ts';
import { watchInTerminal } from './progress.ts';

/** Opens a project for the length of a command. One that the command made, and failed to fill, is not left behind. */
export async function withProject<Value>(
  path: string | undefined,
  work: (project: ProjectService) => Promise<Value>,
  { create = false } = {},
): Promise<Value> {
  const fresh = path !== undefined && !existsSync(path);
  const project = new ProjectService(path, { create });
  try {
    // A command that imports prepares the corpus at its end.
    if (path !== undefined && !create) await launch(project, 'prepare', {});
    const value = await work(project);
    project.close();
    return value;
  } catch (error) {
    if (fresh) project.abandon();
    else project.close();
    throw error;
  }
}

/** Runs a job in this process, with its progress on standard error. Ctrl+C cancels it, and a second one kills. */
export async function launch<Name extends JobName>(
  project: ProjectService,
  name: Name,
  params: Params<Jobs[Name]>,
): Promise<Result<Jobs[Name]>> {
  const terminal = watchInTerminal();
  await using browser = createBrowser();
  const interruption = new AbortController();
  const cancel = (): void => interruption.abort();
  process.once('SIGINT', cancel);
  try {
    return await project.run(name, params, { ...terminal, browser, signal: interruption.signal });
  } finally {
    process.off('SIGINT', cancel);
    terminal.clear();
  }
}
