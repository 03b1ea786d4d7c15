import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { PageChannel } from '../app/ipc/browser.ts';
import type { Bridge, WindowEvent } from '../app/protocol/shell.ts';
import { CHANNELS, GPU_PAGE_FLAG } from './channels.ts';

const bridge: Bridge<File> = {
  call: (method, params) => ipcRenderer.invoke(CHANNELS.call, method, params),
  listen(listener) {
    const forward = (_: unknown, event: WindowEvent): void => listener(event);
    ipcRenderer.on(CHANNELS.event, forward).send(CHANNELS.listening);
    return () => void ipcRenderer.off(CHANNELS.event, forward);
  },
  // Only a file that the user dropped has a path; one that the page made up has none.
  admit: (files) =>
    ipcRenderer.invoke(CHANNELS.admit, files.map((file) => webUtils.getPathForFile(file)).filter(Boolean)),
};

const jobChannel: Pick<PageChannel, 'send' | 'onMessage'> = {
  send: (message) => ipcRenderer.send(CHANNELS.job, message),
  onMessage: (listener) => void ipcRenderer.on(CHANNELS.job, (_, message) => listener(message)),
};

if (process.argv.includes(GPU_PAGE_FLAG)) contextBridge.exposeInMainWorld('jobChannel', jobChannel);
else contextBridge.exposeInMainWorld('skein', bridge);
