/** The entry of the process that `startNativeProcess` starts. */
import { openNative } from '../tensorflow/native.ts';
import { serveBackend } from './remote.ts';

process.on('disconnect', () => process.exit());
serveBackend(
  {
    send: (message) => void process.send?.(message),
    onMessage: (listener) => void process.on('message', listener),
  },
  openNative,
);
