import { randomUUID } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { protocol } from 'electron';

export const SCHEME = 'skein';
export const WINDOW_URL = `${SCHEME}://app/index.html`;
export const GPU_PAGE_URL = `${SCHEME}://gpu/index.html`;

const FOLDERS = new Map([
  ['app', fileURLToPath(import.meta.resolve('#dist/renderer'))],
  ['gpu', fileURLToPath(import.meta.resolve('#dist/main/gpu-page'))],
]);

const MEDIA_TYPES: Partial<Record<string, string>> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Inline styles are allowed because frames inherit the policy, and mail and reports are styled inline. */
const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "font-src 'self' data:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const documents = new Map<string, string>();

/** Gives a page an address for the length of `work`, from memory: corpus text reaches no temporary file. */
export async function withDocument<Value>(
  html: string,
  work: (url: string) => Promise<Value>,
): Promise<Value> {
  const url = `${SCHEME}://document/${randomUUID()}.html`;
  documents.set(url, html);
  try {
    return await work(url);
  } finally {
    documents.delete(url);
  }
}

/** URL parsing has resolved every `..`, and the path is never decoded, so it cannot leave its folder. */
async function readBundled({ host, pathname }: URL): Promise<Buffer<ArrayBuffer> | undefined> {
  const folder = FOLDERS.get(host);
  return folder === undefined ? undefined : readFile(path.join(folder, pathname)).catch(() => undefined);
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const body = documents.get(url.href) ?? (await readBundled(url));
  return new Response(body, {
    status: body === undefined ? 404 : 200,
    headers: {
      'Content-Type': MEDIA_TYPES[path.extname(url.pathname)] ?? 'application/octet-stream',
      'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      'X-Content-Type-Options': 'nosniff',
    },
  });
}

/** Must run before the app is ready. */
export function registerScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
}

export function servePages(): void {
  protocol.handle(SCHEME, respond);
}
