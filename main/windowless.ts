import { app } from 'electron';
import { RpcChannel } from '../app/ipc/channel.ts';
import type { BrowserClient } from '../app/ipc/remote-browser.ts';
import { hostBrowser } from './pages/browser.ts';

/** Is the Browser of the `skein` command that started this process, for as long as that lives. */
export function serveCommandLine(ready: Promise<void>): void {
  app.dock?.hide();
  const { host } = hostBrowser(() => rpc);
  const rpc: RpcChannel<BrowserClient> = new RpcChannel((message) => process.send?.(message), host);
  process.on('message', (message) => void ready.then(() => rpc.receive(message)));
  process.on('disconnect', () => app.exit());
}
