import { BrowserWindow, type WebContents, type WebPreferences } from 'electron';
import { SkeinError } from '../../app/protocol/errors.ts';
import type { RpcChannel } from '../../app/ipc/channel.ts';
import type { BrowserClient, BrowserHost } from '../../app/ipc/remote-browser.ts';
import { CHANNELS, GPU_PAGE_FLAG } from '../channels.ts';
import { explainEnding } from '../processes/endings.ts';
import { PRELOAD, SANDBOXED } from './lockdown.ts';
import { GPU_PAGE_URL, withDocument } from './server.ts';

/** Runs in a blank page. As an image, an SVG can run no script and load nothing. */
const RASTERISE = `async (svg, { width, height }) => {
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([svg], { type: 'image/svg+xml' }));
  await new Promise((resolve, reject) => {
    image.onload = resolve;
    image.onerror = () => reject(new Error('The picture is not valid SVG.'));
  });
  const canvas = new OffscreenCanvas(width, height);
  canvas.getContext('2d', { willReadFrequently: true }).drawImage(image, 0, 0, width, height);
  return (await canvas.convertToBlob()).bytes();
}`;

/** The hidden pages of one job. `close` ends those that are still open. */
export function hostBrowser(client: () => Pick<RpcChannel<BrowserClient>, 'notify'>): {
  host: BrowserHost;
  close: () => void;
} {
  const windows = new Set<BrowserWindow>();
  const gpuPages = new Map<number, BrowserWindow>();

  /** Off-screen, because with no display a window that is merely hidden crashes Electron. */
  function openHidden(preferences: WebPreferences): BrowserWindow {
    const webPreferences = { ...SANDBOXED, offscreen: true, backgroundThrottling: false, ...preferences };
    const window = new BrowserWindow({ show: false, webPreferences });
    windows.add(window);
    return window;
  }

  function closeHidden(window: BrowserWindow | undefined): void {
    if (window && windows.delete(window)) window.destroy();
  }

  async function inPage<Value>(
    html: string,
    preferences: WebPreferences,
    work: (page: WebContents) => Promise<Value>,
  ): Promise<Value> {
    const window = openHidden(preferences);
    const crashed = new Promise<never>((_, reject) => {
      window.webContents.on('render-process-gone', (_, details) => {
        reject(new SkeinError('crashed', `The page that draws the export ${explainEnding(details)}.`));
      });
    });
    try {
      const done = withDocument(html, (url) => window.loadURL(url)).then(() => work(window.webContents));
      return await Promise.race([done, crashed]);
    } finally {
      closeHidden(window);
    }
  }

  const host: BrowserHost = {
    printPdf: (html) =>
      inPage(html, { javascript: false }, (page) =>
        page.printToPDF({
          pageSize: 'A4',
          preferCSSPageSize: true,
          printBackground: true,
          generateTaggedPDF: true,
          generateDocumentOutline: true,
        }),
      ),
    renderPng: (svg, size) =>
      inPage<Uint8Array>('<!doctype html>', {}, (page) =>
        page.executeJavaScript(`(${RASTERISE})(...${JSON.stringify([svg, size])})`),
      ),
    async openGpuPage(page) {
      const window = openHidden({ preload: PRELOAD, additionalArguments: [GPU_PAGE_FLAG] });
      gpuPages.set(page, window);
      window.webContents.ipc.on(CHANNELS.job, (_, message) => client().notify('pageMessage', page, message));
      window.webContents.on('render-process-gone', (_, details) => {
        client().notify('pageClosed', page, `The page that trains on WebGPU ${explainEnding(details)}.`);
        host.closePage(page);
      });
      await window.loadURL(GPU_PAGE_URL);
    },
    sendToPage: (page, message) => gpuPages.get(page)?.webContents.send(CHANNELS.job, message),
    closePage(page) {
      closeHidden(gpuPages.get(page));
      gpuPages.delete(page);
    },
  };
  return { host, close: () => windows.forEach(closeHidden) };
}
