/** A two-way channel to the hidden page that trains on WebGPU. Messages are structured clones. */
export interface PageChannel {
  send(message: unknown): void;
  onMessage(listener: (message: unknown) => void): void;
  /** The page crashed or was closed from the other side. */
  onClose(listener: (reason: string) => void): void;
  close(): void;
}

/** What only Chromium can do for a job. Each call rejects with `unavailable` where Electron is missing. */
export interface Browser {
  printPdf(html: string): Promise<Uint8Array>;
  renderPng(svg: string, size: { width: number; height: number }): Promise<Uint8Array>;
  openGpuPage(): Promise<PageChannel>;
}
