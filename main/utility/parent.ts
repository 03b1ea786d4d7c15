import { RpcChannel, type Handlers } from '../../app/ipc/channel.ts';

/** The channel from a utility process to Electron's main process. */
export function connectToParent<Remote extends Handlers<Remote>>(handlers: object): RpcChannel<Remote> {
  const rpc = new RpcChannel<Remote>((message) => process.parentPort.postMessage(message), handlers);
  process.parentPort.on('message', ({ data }) => rpc.receive(data));
  // Electron only warns of these, which would leave the call that they belong to waiting for ever.
  process.on('unhandledRejection', (reason) => {
    throw reason;
  });
  return rpc;
}
