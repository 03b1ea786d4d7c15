import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { type AddressInfo, connect, createServer } from 'node:net';
import path from 'node:path';
import { mailWith, pdfOf } from '../attached.ts';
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
  const lease = pdfOf(
    ...Array.from(
      { length: 300 },
      (_, page) => `Clause ${page + 1} is about the ${page % 200 === 9 ? 'rent' : 'orchard'}`,
    ),
  );
  const carriers = [
    mailWith('Lease', 'See attached.', { 'lease.pdf': lease, 'invoice.html': hostileHtml(origin) }),
    mailWith('Copy', 'For your files.', { 'copy.pdf': lease }),
  ];
  writeFileSync(mbox, [toMbox(headers, hostileHtml(origin)), ...carriers].join(''));
  await runSkein('import', project, mbox);

  const skein = new Workbench(await launch(project));
  await skein.show('Messages');
  await skein.rows.filter({ hasText: 'Mallory' }).click();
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

  await test.step('its attachments are searched, read, drawn and saved', async () => {
    const { page, reader, rows } = skein;
    const button = (name: string | RegExp) => reader.getByRole('button', { name, exact: true });
    const panel = reader.getByRole('tabpanel');
    await skein.search('rent');
    await expect(rows).toHaveCount(2);
    await rows.filter({ hasText: /lease\.pdf.*the rent/ }).click();
    await expect(panel).toContainText('Clause 10 is about the rent');
    await button('Next match').click();
    await expect(panel).toContainText('Match 1 of 2');
    await button('Next match').click();
    await expect(panel).toContainText('Clause 210 is about the rent');
    await expect(panel.locator('mark[aria-current]')).toHaveText('rent');
    await button('Pages').click();
    await expect(panel.getByRole('img', { name: 'Page 210 of lease.pdf' })).toHaveJSProperty(
      'naturalWidth',
      1600,
    );

    await skein.app.willSaveAs(project);
    await button('Save the original…').click();
    await expect(page.getByText('is the project or one of its sources')).toBeVisible();
    await skein.app.willSaveAs(path.join(folder, 'saved.pdf'));
    await button('Save the original…').click();
    await expect(skein.notices).toContainText('Saved saved.pdf.');
    expect(readFileSync(path.join(folder, 'saved.pdf'))).toEqual(lease);

    await button('1 other message carries this file').click();
    await expect(page.getByRole('button', { name: /Carrying lease\.pdf/ }).first()).toBeVisible();
    await expect(rows).toHaveCount(2);
    await button(/invoice\.html/).click();
    await expect(panel).toContainText('Your invoice is ready.');
    await expect(panel.locator('b, a, img, iframe')).toHaveCount(0);
  });
  expect(skein.app.electron.windows()).toHaveLength(1);
  await skein.app.close();

  // The test's own connection shows that the listener counts, and comes after any that the app made.
  await once(connect(port, '127.0.0.1').resume(), 'close');
  expect(connections).toBe(1);
});
