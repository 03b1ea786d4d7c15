import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import path from 'node:path';
import { toMbox } from './corpora.ts';
import { expect, test } from './fixtures.ts';
import { runSkein } from './projects.ts';
import { Workbench } from './workbench.ts';

const hostileHtml = (origin: string) => `<html><head>
<base href="${origin}/base/"><meta http-equiv="refresh" content="0;url=${origin}/refresh">
<link rel="stylesheet" href="${origin}/sheet"><link rel="preconnect" href="${origin}">
<style>@import url(${origin}/import); p { background: url(${origin}/background) }</style>
<script src="${origin}/script"></script></head>
<body onload="document.body.textContent = 'ran'"><p><b>Your invoice</b> is ready.</p>
<a href="${origin}/link" ping="${origin}/ping" target="_blank">Pay now</a>
<img src="${origin}/pixel" srcset="${origin}/srcset 2x" onerror="document.body.textContent = 'ran'">
<svg><image href="${origin}/svg"/></svg><video poster="${origin}/poster" src="${origin}/video" autoplay></video>
<iframe src="${origin}/frame"></iframe><object data="${origin}/object"></object>
<form action="${origin}/form"><button>Send</button></form></body></html>`;

test('a hostile message can be read, and contacts nobody', async ({ launch, folder }) => {
  let connections = 0;
  await using listener = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  const origin = `http://127.0.0.1:${port}`;

  const subject = `<img src="${origin}/subject"> Invoice`;
  const [mbox, project] = ['hostile.mbox', 'Hostile.skein'].map((name) => path.join(folder, name));
  const headers = {
    From: 'Mallory <mallory@example.org>',
    To: 'ada@example.org',
    Subject: subject,
    'Content-Type': 'text/html',
  };
  writeFileSync(mbox, toMbox(headers, hostileHtml(origin)));
  await runSkein('import', project, mbox);

  const skein = new Workbench(await launch(project));
  await skein.show('Messages');
  await skein.rows.first().click();
  await expect(skein.reader.getByRole('heading')).toHaveText(subject);
  await skein.page.getByRole('switch', { name: 'Original formatting' }).click();

  const message = skein.page.frameLocator('iframe');
  await expect(message.locator('b')).toHaveText('Your invoice');
  await expect(
    message.locator('script, iframe, object, form, link, base, [src], [href], [onerror]'),
  ).toHaveCount(0);
  await expect(message.getByText('Pay now')).toHaveAttribute('title', `${origin}/link`);
  await message.getByText('Pay now').click();
  await expect(message.locator('b')).toBeVisible();
  expect(skein.app.electron.windows()).toHaveLength(1);
  await skein.app.close();

  // The test's own connection shows that the listener counts, and comes after any that the app made.
  await once(connect(port, '127.0.0.1').resume(), 'close');
  expect(connections).toBe(1);
});
