// The long-lived process that owns the open project and answers its quick calls.
import { ProjectService } from '../../app/project/service.ts';
import type { ProjectOwner, ProjectWatcher } from '../processes/contracts.ts';
import { connectToParent } from './parent.ts';

/** Jobs and the command line write through connections of their own. */
const POLL_EVERY_MS = 500;

let project: ProjectService | undefined;

function reportChanges(): void {
  const areas = project?.changes() ?? [];
  if (areas.length > 0) parent.notify('changed', areas);
}

const parent = connectToParent<ProjectWatcher>({
  open(path, options) {
    project = new ProjectService(path, options);
    setInterval(reportChanges, POLL_EVERY_MS);
  },
  async call(method, params) {
    const value = await project?.call(method, params as never);
    reportChanges();
    return value;
  },
  reportChanges,
  close() {
    project?.close();
    project = undefined;
  },
} satisfies ProjectOwner);
