// The long-lived process that owns the open project and answers its quick calls.
import { HalfPreparedError, ProjectService } from '../../app/project/service.ts';
import type { ProjectMethod } from '../../app/protocol/methods.ts';
import type { ProjectOwner, ProjectWatcher } from '../processes/contracts.ts';
import { connectToParent } from './parent.ts';

/** Jobs and the command line write through connections of their own. */
const POLL_EVERY_MS = 500;

let project: ProjectService | undefined;
/** Calls that wait, in order, for the corpus to be prepared. */
const waiting: (() => void)[] = [];

function reportChanges(): void {
  const areas = project?.changes() ?? [];
  if (areas.length > 0) parent.notify('changed', areas);
  if (waiting.length > 0 && project?.halfPrepared === false) for (const resume of waiting.splice(0)) resume();
}

async function answer(method: ProjectMethod, params: unknown): Promise<unknown> {
  try {
    return await project?.call(method, params as never);
  } catch (error) {
    if (!(error instanceof HalfPreparedError)) throw error;
    await new Promise<void>((resume) => waiting.push(resume));
    return answer(method, params);
  }
}

const parent = connectToParent<ProjectWatcher>({
  open(path, options) {
    project = new ProjectService(path, options);
    setInterval(reportChanges, POLL_EVERY_MS);
  },
  async call(method, params) {
    const value = await answer(method, params);
    reportChanges();
    return value;
  },
  reportChanges,
  close() {
    project?.close();
    project = undefined;
  },
} satisfies ProjectOwner);
