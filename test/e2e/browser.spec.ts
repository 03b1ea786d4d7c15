import { createServer } from 'node:net';
import type { AddressInfo } from 'node:net';
import { createBrowser } from '../../app/cli/browser.ts';
import { expect, test as base } from './fixtures.ts';

/** The command line's browser, as on a server: with no display. */
const test = base.extend<{ windowless: ReturnType<typeof createBrowser> }>({
  async windowless({}, use) {
    const { env } = process;
    process.env = { ...env, DISPLAY: '', WAYLAND_DISPLAY: '' };
    const browser = createBrowser();
    await use(browser);
    await browser[Symbol.asyncDispose]();
    process.env = env;
  },
});

test('a page is printed with no script run and nothing fetched', async ({ windowless }) => {
  let connections = 0;
  const server = createServer((socket) => socket.end(String(++connections))).unref();
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;

  const pdf = await windowless.printPdf(`<title>Unchanged</title><script>document.title = 'Changed'</script>
    <link rel="stylesheet" href="${url}"><img src="${url}"><p style="break-after: page">One</p><p>Two</p>`);
  const text = Buffer.from(pdf).toString('latin1');
  expect(text).toMatch(/^%PDF-/);
  expect(text).toContain('/Title (Unchanged)');
  expect(text.match(/\/Type \/Page\b/g)).toHaveLength(2);
  expect(connections).toBe(0);
});

test('a picture is drawn at the size asked for, and a broken one is refused', async ({ windowless }) => {
  const size = { width: 3000, height: 2000 };
  await expect(windowless.renderPng('<svg', size)).rejects.toThrow('not valid SVG');
  const svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 2"><circle r="1"/></svg>';
  const png = Buffer.from(await windowless.renderPng(svg, size));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([
    'PNG',
    3000,
    2000,
  ]);
});
