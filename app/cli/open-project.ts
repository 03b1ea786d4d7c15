import { existsSync } from 'node:fs';
import { ProjectService } from '../project/service.ts';
import { SkeinError } from '../protocol/errors.ts';
import type { JobName, Jobs } from '../protocol/jobs.ts';
import { UNFINISHED_NOTICE } from '../protocol/ledger.ts';
import type { Params, Result } from '../protocol/method.ts';
import { formatCount } from '../wording/format.ts';
import { createBrowser } from './browser.ts';
import { leftAsideBy } from './left-aside.ts';
import type { Marked } from './output.ts';
import { watchInTerminal } from './progress.ts';

/**
 * Opens a project for the length of a command. One that the command made, and failed to fill, is not left behind.
 * If an import is unfinished at the end, it warns, and marks the result.
 */
export async function withProject<Value extends object>(
  path: string | undefined,
  work: (project: ProjectService) => Promise<Value>,
  { create = false } = {},
): Promise<Value & Marked> {
  const fresh = path !== undefined && !existsSync(path);
  const project = new ProjectService(path, {
    create,
    reviewer: process.env.SKEIN_REVIEWER?.trim() || undefined,
  });
  try {
    // A command that imports prepares the corpus at its end.
    if (path !== undefined && !create) await launch(project, 'prepare', {});
    const value = await work(project);
    const unread = project.unreadInputs;
    project.close();
    warnOfUnread(unread);
    return unread.length > 0 ? { ...value, unfinished: true } : value;
  } catch (error) {
    // A damaged project may not answer, and the first error says more.
    const unread = await Promise.try(() => project.unreadInputs).catch(() => []);
    if (!fresh) project.close();
    else if (project.abandon()) throw withNoProject(error);
    if (path !== undefined) warnOfUnread(unread);
    throw error;
  }
}

function withNoProject(error: unknown): unknown {
  return error instanceof SkeinError && error.code === 'project'
    ? new SkeinError('project', `${error.message} No project was made.`, { cause: error })
    : error;
}

function warnOfUnread(paths: string[]): void {
  if (paths.length === 0) return;
  const others = paths.length > 1 ? ` and ${formatCount(paths.length - 1, 'other input')}` : '';
  watchInTerminal().onWarning?.(`${UNFINISHED_NOTICE} To finish it, import ${paths[0]}${others} again.`);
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
    const result = await project.run(name, params, { ...terminal, browser, signal: interruption.signal });
    const leftAside = await leftAsideBy(project, name, params as object);
    if (leftAside) terminal.onWarning?.(leftAside);
    return result;
  } finally {
    process.off('SIGINT', cancel);
    terminal.clear();
  }
}
