import { mkdtempSync, rmdirSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from '../ipc/browser.ts';
import { RpcChannel } from '../ipc/channel.ts';
import { type BrowserHost, RemoteBrowser } from '../ipc/remote-browser.ts';
import { SkeinError } from '../protocol/errors.ts';
import { endingOf, spawnApp } from './electron.ts';

interface WindowlessApp {
  rpc: RpcChannel<BrowserHost>;
  stop: () => Promise<void>;
}

function startWindowless(browser: RemoteBrowser): WindowlessApp {
  const profile = mkdtempSync(path.join(tmpdir(), 'skein-browser-'));
  // On Windows, Chromium's helpers hold its files a little longer. They have no text, so a rest must fail no job.
  const removeProfile = (): Promise<void> =>
    rm(profile, { recursive: true, force: true, maxRetries: 6 }).catch(() => undefined);
  const args = [
    '--windowless',
    `--user-data-dir=${profile}`,
    // Even where there is a display: Chromium does not start Vulkan, which WebGPU needs, on Wayland.
    ...(process.platform === 'linux' ? ['--ozone-platform=headless'] : []),
  ];
  let child;
  try {
    child = spawnApp(args, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], serialization: 'advanced' });
  } catch (error) {
    rmdirSync(profile);
    throw error;
  }

  const rpc = new RpcChannel<BrowserHost>((message) => child.send(message), browser.client);
  child.on('message', (message) => rpc.receive(message));
  const ended = endingOf(child).then(({ reason }) => {
    rpc.close(new SkeinError('unavailable', reason));
    browser.disconnect(reason);
    return removeProfile();
  });
  return {
    rpc,
    stop: () => {
      child.kill();
      return ended;
    },
  };
}

/** A Browser that starts Electron, with no window, when it is first used. */
export function createBrowser(): Browser & AsyncDisposable {
  let app: WindowlessApp | undefined;
  const browser: RemoteBrowser = new RemoteBrowser(() => (app ??= startWindowless(browser)).rpc);
  return Object.assign(browser, { [Symbol.asyncDispose]: async () => app?.stop() });
}
