import { fork } from 'node:child_process';
import type { PageChannel } from '../../../ipc/browser.ts';
import type { LocalBackend } from '../tensorflow/device.ts';
import { serveBackend } from './remote.ts';

export interface BackendProcess {
  channel: PageChannel;
  /** The start of its standard error. */
  log: () => string;
}

const KEPT_LOG_LENGTH = 20_000;

/** `entry` calls `serveParent`. */
export function startBackendProcess(entry: URL, env: NodeJS.ProcessEnv): BackendProcess {
  const child = fork(entry, {
    env: { ...process.env, ...env, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  let log = '';
  child.stderr?.on('data', (chunk) => (log = (log + String(chunk)).slice(0, KEPT_LOG_LENGTH)));
  const channel: PageChannel = {
    send: (message) => void child.send(message as object),
    onMessage: (listener) => void child.on('message', listener),
    onClose(listener) {
      child.on('error', (error) => listener(error.message));
      child.on('exit', (code, signal) => listener(`Its process ended with ${String(code ?? signal)}.`));
    },
    close: () => void child.kill(),
  };
  return { channel, log: () => log };
}

export function serveParent(open: () => Promise<LocalBackend>): void {
  process.on('disconnect', () => process.exit());
  serveBackend(
    {
      send: (message) => void process.send?.(message),
      onMessage: (listener) => void process.on('message', listener),
    },
    open,
  );
}
