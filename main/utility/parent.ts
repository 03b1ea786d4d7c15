import { Line, type Offer } from '../../app/ipc/channel.ts';

/** The line from a utility process to Electron's main process. */
export function connectToParent<Remote extends Offer<Remote>>(offers: object): Line<Remote> {
  const line = new Line<Remote>((message) => process.parentPort.postMessage(message), offers);
  process.parentPort.on('message', ({ data }) => line.receive(data));
  // Electron only warns of these, which would leave the call that they belong to waiting for ever.
  process.on('unhandledRejection', (reason) => {
    throw reason;
  });
  return line;
}
