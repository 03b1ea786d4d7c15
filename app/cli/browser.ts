import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Browser } from '../ipc/browser.ts';
import { SkeinError } from '../protocol/errors.ts';
import { RpcChannel } from '../ipc/channel.ts';
import { type BrowserHost, RemoteBrowser } from '../ipc/remote-browser.ts';
import { hasDisplay, spawnApp } from './electron.ts';

interface WindowlessApp {
  rpc: RpcChannel<BrowserHost>;
  stop: () => Promise<void>;
}

const KEPT_LOG_LENGTH = 4_000;

/** Chromium logs much that is harmless, so only the line that names a fatal cause is passed on. */
function explainEnd(log: string, status: number | string | null): SkeinError {
  const cause =
    /^.*(FATAL|error while loading|ENOENT|EACCES).*$/m.exec(log)?.[0] ?? `it ended with ${String(status)}`;
  return new SkeinError('unavailable', `Electron, which this needs, stopped working (${cause.trim()}).`);
}

function startWindowless(browser: RemoteBrowser): WindowlessApp {
  const profile = mkdtempSync(path.join(tmpdir(), 'skein-browser-'));
  const removeProfile = (): void => rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  const args = [
    '--windowless',
    `--user-data-dir=${profile}`,
    ...(hasDisplay() ? [] : ['--ozone-platform=headless']),
  ];
  let child;
  try {
    child = spawnApp(args, { stdio: ['ignore', 'ignore', 'pipe', 'ipc'], serialization: 'advanced' });
  } catch (error) {
    removeProfile();
    throw error;
  }

  const rpc = new RpcChannel<BrowserHost>((message) => child.send(message), browser.client);
  let log = '';
  child.on('message', (message) => rpc.receive(message));
  child.on('error', (error) => (log += `\n${error.message}`));
  child.stderr?.on('data', (chunk) => (log = (log + String(chunk)).slice(-KEPT_LOG_LENGTH)));
  const ended = new Promise<void>((resolve) => {
    child.on('close', (code, signal) => {
      const reason = explainEnd(log, code ?? signal);
      rpc.close(reason);
      browser.disconnect(reason.message);
      removeProfile();
      resolve();
    });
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
