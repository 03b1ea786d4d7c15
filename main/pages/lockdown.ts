import { fileURLToPath } from 'node:url';
import { app, type Session, type WebContents, type WebPreferences } from 'electron';
import { SCHEME } from './server.ts';

export const PRELOAD = fileURLToPath(import.meta.resolve('#dist/main/preload.cjs'));

export const SANDBOXED: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
};

const LOCAL_SCHEMES = [`${SCHEME}:`, 'data:', 'blob:', 'devtools:'];
const INLINE_FRAMES = ['about:srcdoc', 'about:blank'];
/** For the window's copy buttons. */
const ONLY_PERMISSION = 'clipboard-sanitized-write';

function lockSession(session: Session): void {
  session.webRequest.onBeforeRequest(({ url }, decide) => {
    decide({ cancel: !LOCAL_SCHEMES.some((scheme) => url.startsWith(scheme)) });
  });
  session.setPermissionRequestHandler((_, permission, decide) => decide(permission === ONLY_PERMISSION));
  session.setPermissionCheckHandler((_, permission) => permission === ONLY_PERMISSION);
  session.on('will-download', (event) => event.preventDefault());
  // With any language set, Chromium downloads its dictionary.
  session.setSpellCheckerLanguages([]);
  session.setSpellCheckerEnabled(false);
}

function lockPage(contents: WebContents): void {
  contents.setWindowOpenHandler(() => ({ action: 'deny' }));
  contents.setWebRTCIPHandlingPolicy('disable_non_proxied_udp');
  contents.on('will-frame-navigate', (event) => {
    if (event.isMainFrame || !INLINE_FRAMES.includes(event.url)) event.preventDefault();
  });
}

/** Cuts every page, present and future, off from the network. Must run before the app is ready. */
export function lockDown(): void {
  // Prefetching, preconnecting and Chromium's own services pass by the request filter, but not by this.
  app.commandLine.appendSwitch('host-resolver-rules', 'MAP * ~NOTFOUND');
  app.commandLine.appendSwitch('no-proxy-server');
  app.on('session-created', lockSession);
  app.on('web-contents-created', (_, contents) => lockPage(contents));
}
