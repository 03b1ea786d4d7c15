import type { PageChannel } from '../../../ipc/browser.ts';
import { RpcChannel } from '../../../ipc/channel.ts';
import type { Device } from '../network/device.ts';
import type { LocalBackend } from '../tensorflow/device.ts';
import type { Backend } from './backend.ts';

interface Host {
  open(): Promise<Pick<Backend, 'description' | 'isOnGpu'>>;
  invoke(method: keyof Device, args: unknown[]): Promise<unknown>;
}

/** A driver that hangs must not hang the job. */
const OPENING_MS = 120_000;

/** Offers a backend of this process, or page, to the other end of the channel. */
export function serveBackend(
  channel: Pick<PageChannel, 'send' | 'onMessage'>,
  open: () => Promise<LocalBackend>,
): void {
  let backend: LocalBackend;
  const host: Host = {
    async open() {
      backend = await open();
      return { description: backend.description, isOnGpu: backend.isOnGpu };
    },
    invoke(method, args) {
      const work = (): Promise<unknown> =>
        (backend.device[method] as (...args: unknown[]) => Promise<unknown>)(...args);
      return backend.watch?.(work) ?? work();
    },
  };
  const rpc = new RpcChannel((message) => channel.send(message), host);
  channel.onMessage((message) => rpc.receive(message));
}

/** Opens the backend at the other end. The channel is closed with it, or at once if it does not open. */
export async function connectBackend(channel: PageChannel): Promise<Backend> {
  const rpc = new RpcChannel<Host>((message) => channel.send(message), {});
  channel.onMessage((message) => rpc.receive(message));
  channel.onClose((reason) => rpc.close(new Error(reason)));
  const remote =
    <Method extends keyof Device>(method: Method) =>
    (...args: Parameters<Device[Method]>) =>
      rpc.call('invoke', method, args) as ReturnType<Device[Method]>;
  const device: Device = {
    begin: remote('begin'),
    gradients: remote('gradients'),
    epoch: remote('epoch'),
    checkpoint: remote('checkpoint'),
    end: remote('end'),
    encode: remote('encode'),
    head: remote('head'),
  };

  const timer = setTimeout(() => rpc.close(new Error('It did not answer.')), OPENING_MS);
  try {
    return { ...(await rpc.call('open')), device, close: () => channel.close() };
  } catch (error) {
    channel.close();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
