// The process of one job, so that a crash or a cancel costs only that job.
import { ProjectService } from '../../app/project/service.ts';
import type { RpcChannel } from '../../app/ipc/channel.ts';
import { RemoteBrowser } from '../../app/ipc/remote-browser.ts';
import type { JobRunner, JobWatcher } from '../processes/contracts.ts';
import { connectToParent } from './parent.ts';

const cancellation = new AbortController();
const browser = new RemoteBrowser(() => parent);

const parent: RpcChannel<JobWatcher> = connectToParent({
  ...browser.client,
  cancel: () => cancellation.abort(),
  async run(path, name, params) {
    const project = new ProjectService(path);
    try {
      return await project.run(name, params as never, {
        browser,
        signal: cancellation.signal,
        onProgress: (progress) => parent.notify('progress', progress),
        onWarning: (message) => parent.notify('warning', message),
      });
    } finally {
      project.close();
    }
  },
} satisfies JobRunner);
