/** Electron's IPC channels between the main process and the preload script. */
export const CHANNELS = {
  call: 'call',
  admit: 'admit',
  event: 'event',
  listening: 'listening',
  job: 'job',
} as const;

/** The argument that tells the preload script that its page is the one that trains on WebGPU. */
export const GPU_PAGE_FLAG = '--gpu-page';
