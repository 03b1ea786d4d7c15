import { serveBackend } from '../../app/analysis/prediction/backends/remote.ts';
import { openWebGpu } from '../../app/analysis/prediction/tensorflow/webgpu.ts';
import type { PageChannel } from '../../app/ipc/browser.ts';

declare const jobChannel: Pick<PageChannel, 'send' | 'onMessage'>;

serveBackend(jobChannel, openWebGpu);
