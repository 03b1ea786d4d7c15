import type { Browser, PageChannel } from './browser.ts';
import type { RpcChannel } from './channel.ts';

/** A Browser as Electron's main process offers it over a channel. The client numbers its own pages. */
export interface BrowserHost extends Pick<Browser, 'printPdf' | 'renderPng'> {
  openGpuPage(page: number): Promise<void>;
  sendToPage(page: number, message: unknown): void;
  closePage(page: number): void;
}

export interface BrowserClient {
  pageMessage(page: number, message: unknown): void;
  pageClosed(page: number, reason: string): void;
}

interface Listeners {
  message: ((message: unknown) => void)[];
  close: ((reason: string) => void)[];
}

/** The Browser of a process that has no Chromium of its own. `connect` is asked for the channel at each use. */
export class RemoteBrowser implements Browser {
  readonly #connect: () => Pick<RpcChannel<BrowserHost>, 'call' | 'notify'>;
  readonly #pages = new Map<number, Listeners>();
  #lastPage = 0;

  /** What this end of the channel must offer. */
  readonly client: BrowserClient = {
    pageMessage: (page, message) => this.#pages.get(page)?.message.forEach((listener) => listener(message)),
    pageClosed: (page, reason) => {
      this.#pages.get(page)?.close.forEach((listener) => listener(reason));
      this.#pages.delete(page);
    },
  };

  constructor(connect: () => Pick<RpcChannel<BrowserHost>, 'call' | 'notify'>) {
    this.#connect = connect;
  }

  async printPdf(html: string): Promise<Uint8Array> {
    return this.#connect().call('printPdf', html);
  }

  async renderPng(svg: string, size: { width: number; height: number }): Promise<Uint8Array> {
    return this.#connect().call('renderPng', svg, size);
  }

  async openGpuPage(): Promise<PageChannel> {
    const rpc = this.#connect();
    const page = ++this.#lastPage;
    const listeners: Listeners = { message: [], close: [] };
    this.#pages.set(page, listeners);
    await rpc.call('openGpuPage', page);
    return {
      send: (message) => rpc.notify('sendToPage', page, message),
      onMessage: (listener) => void listeners.message.push(listener),
      onClose: (listener) => void listeners.close.push(listener),
      close: () => {
        this.#pages.delete(page);
        rpc.notify('closePage', page);
      },
    };
  }

  /** Tells every open page's listeners that the other end of the channel is gone. */
  disconnect(reason: string): void {
    for (const page of this.#pages.keys()) this.client.pageClosed(page, reason);
  }
}
